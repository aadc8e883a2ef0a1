class_name Reloaded
## A reload runs `_static_init` again.


static func _static_init() -> void:
	Engine.set_meta("loads", Engine.get_meta("loads", "") + "x")  # mutiny: ignore the trap itself


static func is_within(value: int, low: int, high: int) -> bool:
	return value > low and value < high
