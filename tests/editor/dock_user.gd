@tool
extends "waiting.gd"
## What a user can do and see in the dock.

var _dock: Control


func dock() -> Control:
	if not is_instance_valid(_dock):
		_dock = get_tree().root.find_child("Mutiny", true, false)
	return _dock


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
