extends Node

signal rang


func ring_after(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
	rang.emit()


func tune(pitch: int, highest: int) -> void:
	if pitch > highest:
		push_error("too high")


func is_cracked(age: int, limit: int) -> bool:
	return age > limit


func owner_name(holder: Node) -> String:
	if not holder:
		return ""
	return holder.name
