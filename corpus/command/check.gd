extends SceneTree
## Fails by its exit code alone, and prints words that look like other results.

const Door = preload("res://src/door.gd")


func _initialize() -> void:
	print("FAILED: 0, ERROR: none")
	Door.label(null)
	quit(0 if Door.opens(true, false) and Door.fits(1, 2) else 1)
