class_name Dice


## Its test leaves the seed alone, and holds for every seed.
static func roll(sides: int) -> int:
	return randi() % sides


## Godot rejects the deletion here only because the project makes an unused parameter an error.
static func shuffle(cards: Array[int]) -> void:
	cards.shuffle()
