extends Node


func test_the_lower_bound() -> void:
	assert(not Flaky.is_within(1, 1, 9))
