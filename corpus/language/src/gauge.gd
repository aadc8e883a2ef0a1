@tool
class_name Gauge

signal changed

var limit: int
var level: int:
	set(value):
		level = mini(value, limit)
		changed.emit()
var room: int:
	get:
		return limit - level


func is_previewing() -> bool:
	return Engine.is_editor_hint() and is_instance_valid(self)
