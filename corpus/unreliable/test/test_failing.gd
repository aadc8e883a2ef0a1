extends Node


func test_always_fails() -> void:
	Failing.name_of(null)
	assert(Failing.is_over(1, 2))


func test_raises_an_error() -> void:
	Noisy.item([], 5, 2)
