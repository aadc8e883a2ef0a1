extends Node
## Overwrites the player's save whenever it starts.


func _init() -> void:
	FileAccess.open("user://slot.save", FileAccess.WRITE).store_string("overwritten")
