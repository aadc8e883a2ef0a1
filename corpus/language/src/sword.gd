class_name Sword
extends Resource
## Its one instance is made, and its setter run, when a test script preloads `sword.tres`.

@export var is_sharp: bool = true
@export var is_cursed: bool = false
@export var weight: int:
	set(value):
		weight = value + value
