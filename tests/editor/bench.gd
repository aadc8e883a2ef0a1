@tool
extends "user.gd"
## Times the editor's frames on the project that `cargo xtask bench editor` makes.

const ROUNDS: int = 10

## In milliseconds, by what was going on.
var _times: Dictionary = {}
var _activity: String = ""
var _frame_start: int = 0


func _process(_delta: float) -> void:
	var now: int = Time.get_ticks_usec()
	if not _activity.is_empty():
		_note(_activity, now - _frame_start)
	# The rest between frames is left out of the measurement.
	OS.low_processor_usage_mode = false
	OS.low_processor_usage_mode_sleep_usec = 1
	OS.delay_msec(8)
	_frame_start = Time.get_ticks_usec()


func measure() -> void:
	patience_msec = 3_600_000
	await _open_scripts("Opening a script with no results", 0)
	await _during("Idle", frames.bind(200))
	await _during("A running job", run)
	await _during("Loading", _load)
	await _during("Filtering", _filter)
	await _open_scripts("Opening a script with results", ROUNDS)
	await _during("Typing in a marked script", _type)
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


## Each time is that of the frames up to the markers, together.
func _open_scripts(activity: String, first: int) -> void:
	for number: int in range(first, first + ROUNDS):
		await _during("opening", open.bind("src/unit_%d.gd" % number))
		var times: Array = _times["opening"]
		_note(
			activity, times.reduce(func(sum: float, time: float) -> float: return sum + time) * 1000
		)
		_times.erase("opening")


func _note(activity: String, microseconds: float) -> void:
	var times: Array = _times.get_or_add(activity, [])
	times.append(microseconds / 1000.0)
