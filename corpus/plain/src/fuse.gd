extends Node

var is_burnt: bool


func light(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
	is_burnt = true


func cut() -> void:
	is_burnt = false  # mutiny: ignore nothing cuts a fuse yet
