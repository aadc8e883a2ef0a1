extends Node
## Reached only through its scene: by `@onready`, a connection in the scene, and the frame loop.

signal lit

var has_ticked: bool

@onready var is_wired: bool = not $Switch.is_stopped()


func _process(_delta: float) -> void:
	has_ticked = true


func _on_switch_timeout() -> void:
	lit.emit()
