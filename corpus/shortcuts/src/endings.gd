class_name Endings
extends Node
## Mutants that end a test in some other way than a failed assertion.

signal rang


func leave(exit_code: int, is_confirmed: bool) -> void:
	if not is_confirmed:
		return
	get_tree().quit(exit_code)


func ring() -> void:
	rang.emit.call_deferred()


func depth(items: Array) -> void:
	if items.pop_back():
		depth(items)


func rename_later(node: Node) -> void:
	if node == null:
		return
	_rename.call_deferred(node)


func _rename(node: Node) -> void:
	node.name = "renamed"
