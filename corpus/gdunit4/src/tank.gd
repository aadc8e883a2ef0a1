class_name Tank
extends Node

signal filled

var level: int


func pour(amount: int) -> void:
	level += amount


func exceeds(limit: int) -> bool:
	return level > limit


func fill_after(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
	filled.emit()


func is_at(mark: int) -> bool:
	return level == mark
