extends Node

var endings: Endings


func before_each() -> void:
	endings = Endings.new()
	add_child(endings)


func test_rename_later_returns_before_its_error() -> void:
	endings.rename_later(null)


func test_not_leaving() -> void:
	endings.leave(7, false)
	for frame in 3:
		await get_tree().process_frame


func test_ringing() -> void:
	endings.ring()
	await endings.rang


func test_depth() -> void:
	endings.depth([true])


func test_a_long_deadline_has_not_passed() -> void:
	await get_tree().process_frame
	await get_tree().process_frame
	var deadline := Deadline.new(30_050, 30_000)
	await get_tree().create_timer(0.2).timeout
	assert(not deadline.has_passed())
