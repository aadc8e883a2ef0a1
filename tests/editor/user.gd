@tool
extends Node
## What a user of the editor can do and see. Lines count from 1.

## Far more than anything needs. It turns a hang into a failure, and measures nothing.
const PATIENCE_MSEC: int = 120_000


func wait_for_editor() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	await frames(10)
	await until("the scan ends", func() -> bool: return not files.is_scanning())
	await frames(10)


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func until(what: String, condition: Callable) -> void:
	var deadline: int = Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			push_error("gave up waiting until %s; the dock says: %s" % [what, prose("Notices")])
			get_tree().quit(1)
		await frames(1)


func expect(found: Variant, wanted: Variant) -> void:
	if found != wanted:
		push_error("wanted %s, found %s" % [wanted, found])


func expect_in(text: String, part: String) -> void:
	if part not in text:
		push_error("wanted '%s' in '%s'" % [part, text])


func dock() -> Control:
	return get_tree().root.find_child("Mutiny", true, false)


func part(part_name: String) -> Node:
	return dock().find_child(part_name, true, false)


func button(button_name: String) -> Button:
	return part(button_name)


func prose(label_name: String) -> String:
	var label: RichTextLabel = part(label_name)
	return label.get_parsed_text()


func text_of(label_name: String) -> String:
	return part(label_name).get(&"text")


func press(button_name: String) -> void:
	expect(button(button_name).disabled, false)
	button(button_name).pressed.emit()


func press_shift_alt(key: Key) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.shift_pressed = true
	event.alt_pressed = true
	event.pressed = true
	get_viewport().push_input(event)
	await frames(3)


func choose_scope(title: String) -> void:
	var scope: OptionButton = part("Scope")
	for item: int in scope.item_count:
		if scope.get_item_text(item) == title:
			scope.select(item)
	expect(scope.text, title)


func choose_in_menu(menu: PopupMenu, title: String) -> void:
	for item: int in menu.item_count:
		if menu.get_item_text(item) == title:
			menu.id_pressed.emit(menu.get_item_id(item))
			menu.index_pressed.emit(item)
			return
	push_error("the menu has no '%s'" % title)


func toggle(preference: String) -> void:
	var menu: MenuButton = part("Menu")
	choose_in_menu(menu.get_popup(), preference)


func filter(text: String) -> void:
	part("Filter").set(&"text", text)


func is_running() -> bool:
	return button("Run").disabled


## Presses a button that starts a run, and waits for its end.
func run(button_name: String = "Run") -> void:
	press(button_name)
	await until("the run starts", is_running)
	await until("the run ends", func() -> bool: return not is_running())
	await frames(10)


## The tree's rows from top to bottom, open or not.
func rows() -> Array[TreeItem]:
	var tree: Tree = part("Results")
	var found: Array[TreeItem] = []
	var row: TreeItem = tree.get_root().get_next_in_tree()
	while row != null:
		found.append(row)
		row = row.get_next_in_tree()
	return found


func row_texts() -> Array:
	return rows().map(func(row: TreeItem) -> String: return row.get_text(0))


func click_row(text: String) -> void:
	rows()[row_texts().find(text)].select(0)
	await frames(3)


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
