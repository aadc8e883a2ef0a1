@tool
extends "user.gd"
## Times the editor's frames on the project that `cargo xtask bench editor` makes.

const ROUNDS: int = 10

## By what was going on: each frame's milliseconds on the clock, and of the main thread's CPU.
var _times: Dictionary = {}
var _activity: String = ""
var _frame_start: int = 0
var _cpu_start: int = 0


func _process(_delta: float) -> void:
	var elapsed: int = Time.get_ticks_usec() - _frame_start
	# The rest between frames is taken here, and so left out of the measurement.
	OS.low_processor_usage_mode_sleep_usec = 1
	OS.delay_msec(8)
	var cpu: int = _cpu_usec()
	if not _activity.is_empty():
		_note(_activity, Vector2(elapsed, cpu - _cpu_start) / 1000.0)
	_cpu_start = cpu
	_frame_start = Time.get_ticks_usec()


func measure() -> void:
	patience_msec = 3_600_000
	get_tree().root.size = Vector2i(1920, 1080)
	await _open_scripts("Opening a script with no results", 0)
	await _during("Idle", frames.bind(200))
	await _during("A running job", run)
	await _during("Loading", _load)
	await _during("Filtering", _filter)
	await _open_scripts("Opening a script with results", ROUNDS)
	await _during("Typing in a marked script", _type)
	expect(dock().is_visible_in_tree() and dock().size.y > 800, true)
	var tally: String = text_of("Caption")
	FileAccess.open("times.json", FileAccess.WRITE).store_string(JSON.stringify([tally, _times]))


func _during(activity: String, work: Callable) -> void:
	await frames(2)
	_activity = activity
	await work.call()
	_activity = ""


## From an empty dock each time, as when the editor starts.
func _load() -> void:
	var results: String = ".godot/mutiny/results.jsonl"
	var tree: Tree = part("Results")
	var is_empty: Callable = func() -> bool: return tree.get_root().get_child_count() == 0
	for repeat: int in ROUNDS:
		DirAccess.rename_absolute(results, results + ".away")
		await until("the tree empties", is_empty)
		DirAccess.rename_absolute(results + ".away", results)
		await until("the tree fills", func() -> bool: return not is_empty.call())
		await frames(30)


func _filter() -> void:
	for repeat: int in ROUNDS:
		button("Killed").button_pressed = not button("Killed").button_pressed
		for text: String in ["s", "su", "sum", "sum_1", "sum_1 unit_2", "none", "numeric", ""]:
			filter(text)
			await frames(10)


func _type() -> void:
	for letter: String in "# A comment that is typed above the markers\n".repeat(3):
		code().insert_text_at_caret(letter)
		await frames(3)
	code().text = FileAccess.get_file_as_string("src/unit_%d.gd" % (2 * ROUNDS - 1))


## Each sample is the sum of the frames up to the markers.
func _open_scripts(activity: String, first: int) -> void:
	for number: int in range(first, first + ROUNDS):
		await _during("opening", open.bind("src/unit_%d.gd" % number))
		var sum: Vector2 = Vector2.ZERO
		for time: Array in _times["opening"]:
			sum += Vector2(time[0], time[1])
		_times.erase("opening")
		_note(activity, sum)


func _note(activity: String, time: Vector2) -> void:
	_times.get_or_add(activity, []).append([time.x, time.y])


## Zero where there is no /proc. Unlike the clock, it leaves out the turns of other programs.
func _cpu_usec() -> int:
	var file: FileAccess = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return 0 if file == null else roundi(file.get_line().get_slice(" ", 0).to_float() / 1000.0)
