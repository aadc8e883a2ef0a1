extends Logger
## Hands script errors to the library. Loaded only on Godot 4.5 and later, which have this class.

var _link: Object


func report_to(link: Object) -> Logger:
	_link = link
	return self


func _log_error(
	_function: String,
	file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_SCRIPT:
		return
	var message: String = code if rationale.is_empty() else rationale
	if OS.get_thread_caller_id() == OS.get_main_thread_id():
		_link.call(&"script_error", file, message)
	else:
		_link.call_deferred(&"script_error", file, message)
