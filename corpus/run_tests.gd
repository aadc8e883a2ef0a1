extends SceneTree
## The reference for the `plain` runner: every test once, in name order, in this one process.
## A failure shows as a SCRIPT ERROR.


func _initialize() -> void:
	await process_frame
	for folder: String in ["res://test", "res://tests"]:
		if DirAccess.dir_exists_absolute(folder):
			await _run_folder(folder)
	quit()


func _run_folder(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.match("test_*.gd"):
			var script: GDScript = load(folder.path_join(file))
			await _run_script(script)
	for child: String in DirAccess.get_directories_at(folder):
		await _run_folder(folder.path_join(child))


func _run_script(script: GDScript) -> void:
	if not script.can_instantiate():
		return
	var suite: Object = script.new()
	var node: Node = suite as Node
	if node:
		root.add_child(node)
	for method: Dictionary in script.get_script_method_list():
		var test: String = method.name
		if test.begins_with("test_"):
			for step: String in ["before_each", test, "after_each"]:
				if suite.has_method(step):
					await suite.call(step)
	if node:
		node.free()
