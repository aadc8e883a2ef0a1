extends Node
## Each test passes in a whole, ordinary run, and fails under one short cut.


func test_needs_another_file_to_run_first() -> void:
	assert(Boot.visitors == ["first"])
	assert(not Selected.is_within(1, 1, 9))


func test_needs_the_process_that_started_the_autoloads() -> void:
	assert(Boot.process_id == OS.get_process_id())
	assert(not Forked.is_within(1, 1, 9))


func test_needs_its_script_to_load_once() -> void:
	assert(not Reloaded.is_within(1, 1, 9))
	assert(Engine.get_meta("loads") == "x")


func test_needs_source_without_probes() -> void:
	var script: GDScript = load("res://src/probed.gd")
	assert(script.source_code.contains("-> bool:\n\treturn value "))
	assert(not Probed.is_within(1, 1, 9))


func test_needs_the_real_clock() -> void:
	await get_tree().process_frame
	await get_tree().process_frame
	var start := Time.get_ticks_msec()
	await get_tree().create_timer(0.3).timeout
	assert(Time.get_ticks_msec() - start >= 50)
	assert(not Clocked.is_within(1, 1, 9))
