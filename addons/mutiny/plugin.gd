@tool
extends EditorPlugin
## Starts the dock and the gutter, which live in the native library.

const Library = preload("library.gd")

var _editor: Node


func _enter_tree() -> void:
	var library: Library = Library.new()
	var problem: String = library.ensure_loaded()
	if problem.is_empty():
		_editor = ClassDB.instantiate(&"MutinyEditor")
		add_child(_editor)
		problem = _editor.call(&"start", self, ProjectSettings.globalize_path(library.addon_dir()))
	if not problem.is_empty():
		push_error(problem)


func _exit_tree() -> void:
	if is_instance_valid(_editor):
		_editor.queue_free()
