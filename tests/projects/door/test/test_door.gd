extends RefCounted

const Door = preload("res://src/door.gd")


func test_it_starts_shut() -> void:
	assert(Door.new().is_shut(0))


func test_a_small_thing_fits() -> void:
	assert(Door.new().fits(1, 2))


func test_that_fails() -> void:
	assert(Door.new() == null)
