extends Node
## Each fails half the time. There are so many that some fail in any run.


func test_coin_a() -> void:
	_toss()


func test_coin_b() -> void:
	_toss()


func test_coin_c() -> void:
	_toss()


func test_coin_d() -> void:
	_toss()


func test_coin_e() -> void:
	_toss()


func test_coin_f() -> void:
	_toss()


func test_coin_g() -> void:
	_toss()


func test_coin_h() -> void:
	_toss()


func _toss() -> void:
	Flaky.is_within(5, 1, 9)
	assert(randf() < 0.5)
