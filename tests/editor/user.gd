@tool
extends "dock_user.gd"
## What a user can do and see in the script editor too. Lines count from 1.


func open(path: String) -> void:
	var script: Script = load("res://" + path)
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.edit_script(script)
	await frames(3)


func code() -> CodeEdit:
	return EditorInterface.get_script_editor().get_current_editor().get_base_editor()


## Such as `src/door.gd:12`.
func caret() -> String:
	var path: String = EditorInterface.get_script_editor().get_current_script().resource_path
	return "%s:%d" % [path.trim_prefix("res://"), code().get_caret_line() + 1]


func save() -> void:
	var buttons: Array[Node] = EditorInterface.get_script_editor().find_children(
		"*", "MenuButton", true, false
	)
	for menu: MenuButton in buttons:
		if menu.text == "File":
			choose_in_menu(menu.get_popup(), "Save")


## The index of Mutiny's gutter, or -1.
func gutter() -> int:
	return range(code().get_gutter_count()).map(code().get_gutter_name).find("mutiny")


func ids_on(line: int) -> Variant:
	return code().get_line_gutter_metadata(line - 1, gutter()) if gutter() >= 0 else null


func icon_on(line: int) -> Texture2D:
	return code().get_line_gutter_icon(line - 1, gutter())


func is_tinted(line: int) -> bool:
	return code().get_line_background_color(line - 1).a > 0.0


func marked_lines() -> Array:
	var lines: Array = range(1, code().get_line_count() + 1)
	return lines.filter(func(line: int) -> bool: return ids_on(line) != null)


func until_marked(lines: Array) -> void:
	await until("lines %s are marked" % [lines], func() -> bool: return marked_lines() == lines)
