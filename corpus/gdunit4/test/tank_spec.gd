extends "res://test/tank_suite_base.gd"


func test_pour() -> void:
	assert_int(tank_of(2).level).is_equal(2)


## Only the last set of parameters kills.
func test_exceeds(limit: int, expected: bool, _test_parameters := [[1, true], [2, false]]) -> void:
	assert_bool(tank_of(2).exceeds(limit)).is_equal(expected)


func test_filling() -> void:
	var tank: Tank = monitor_signals(tank_of(0))
	tank.fill_after(0.05)
	await assert_signal(tank).wait_until(500).is_emitted("filled")


func test_skipped(_do_skip := true, _skip_reason := "it must kill nothing") -> void:
	assert_bool(tank_of(2).is_at(2)).is_true()
