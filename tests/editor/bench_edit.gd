@tool
extends "user.gd"
## Times the dock's edit loop for `cargo xtask bench edit`, which says what to edit.

var _function: Dictionary


func measure() -> void:
	var home: String = OS.get_environment("XDG_DATA_HOME").get_base_dir()
	_function = JSON.parse_string(FileAccess.get_file_as_string(home.path_join("function.json")))
	await open(_function.script)
	choose_scope("Function at Caret")
	_edit_function()
	code().set_caret_line(int(_function.line) - 1)
	await run()
	var times: Array = [await _time(_edit_function, "Run"), await _time(_edit_test, "Run")]
	var survivor: String = ids_on(int(_function.line))[0]
	code().gutter_clicked.emit(int(_function.line) - 1, gutter())
	await frames(3)
	times.append(await _time(_edit_test, "RunAgain"))
	FileAccess.open(home.path_join("times.json"), FileAccess.WRITE).store_string(
		JSON.stringify([times, survivor])
	)


## The seconds from each press of the button to the end of its run.
func _time(edit: Callable, button_name: String) -> Array[float]:
	var times: Array[float] = []
	for attempt: int in int(_function.tries):
		edit.call()
		code().set_caret_line(int(_function.line) - 1)
		await frames(30)
		var start: int = Time.get_ticks_usec()
		press(button_name)
		await until("the run starts", is_running)
		await until("the run ends", func() -> bool: return not is_running())
		times.append((Time.get_ticks_usec() - start) / 1e6)
	return times


func _edit_function() -> void:
	var header: String = "func %s(" % _function.name
	var place: Vector2i = code().search(header, TextEdit.SEARCH_MATCH_CASE, 0, 0)
	code().insert_text(" ", place.y, place.x + header.length())


func _edit_test() -> void:
	var text: String = FileAccess.get_file_as_string(_function.test)
	FileAccess.open(_function.test, FileAccess.WRITE).store_string(text + "\n# Edited\n")
