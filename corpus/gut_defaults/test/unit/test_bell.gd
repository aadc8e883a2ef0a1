extends GutTest

var bell: Node


func before_each() -> void:
	bell = add_child_autofree(preload("res://src/bell.gd").new())


func test_ringing() -> void:
	watch_signals(bell)
	bell.ring_after(0.05)
	await wait_for_signal(bell.rang, 0.5)
	assert_signal_emitted(bell, "rang")


## GUT fails a test in which `push_error` is called.
func test_the_highest_pitch_is_no_error() -> void:
	bell.tune(5, 5)
	pass_test("no error")


func test_a_script_error_alone() -> void:
	bell.owner_name(null)
	pass_test("no error")


func test_always_fails() -> void:
	assert_true(bell.is_cracked(1, 2))
