class_name Dock
extends Node

var is_open: bool


## Without its only `await`, this is no coroutine, and `harbour.gd` stops compiling.
func open() -> void:
	await get_tree().process_frame
	is_open = true


## It stays a coroutine without either.
func close() -> void:
	await get_tree().process_frame
	is_open = false
	await get_tree().physics_frame
	queue_free()
