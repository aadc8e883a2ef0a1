extends Node
## An autoload. `toll` runs at start-up, and again under a test that does not check it.

signal alarm

var first_toll: int
var weather: Dictionary = {"sky": {}}


func _init() -> void:
	first_toll = toll(Rates.BASE, Rates.BASE)


func toll(base: int, extra: int) -> int:
	return base + extra
