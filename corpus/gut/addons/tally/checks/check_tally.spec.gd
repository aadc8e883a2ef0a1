extends "res://addons/tally/checks/base.gd"


class TestInner:
	extends "res://addons/tally/checks/base.gd"

	func test_scaled() -> void:
		assert_eq(tally_of(6).scaled(2), 12)


func test_add() -> void:
	assert_eq(tally_of(2).count, 2)


## Its name holds the name above, and only its last parameter kills.
func test_add_exceeds(case = use_parameters([[1, true], [3, false], [2, false]])) -> void:
	assert_eq(tally_of(2).exceeds(case[0]), case[1])


func test_pending() -> void:
	pending("not written")
