extends ResourceFormatLoader
## Tells the library what the tests load, and leaves the loading to Godot.

var link: Object


func _recognize_path(path: String, _type: StringName) -> bool:
	if OS.get_thread_caller_id() == OS.get_main_thread_id():
		link.call(&"resource_wanted", path)
	return false
