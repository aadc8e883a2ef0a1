extends Node

var deck: Control


func before_each() -> void:
	deck = preload("res://src/deck.tscn").instantiate()
	add_child(deck)


func after_each() -> void:
	deck.free()


func test_the_first_turn_is_shown() -> void:
	assert(_text("%Banner") == "Turn 1")
	assert(_text("%Hero/Title") == "You")
	assert(_text("%Foe/Stats") == "Health 16   Power 4   Armour 0")
	assert(_text("%Drink") == "3  Rum (1)")
	assert(_text("%Throw") == "4  Grenade (0)")


func test_a_strike_is_told() -> void:
	_press("%Strike")
	var story: String = deck.get_node("%Log").get_parsed_text()
	assert(story == "You strike for 6.\nThe cook hits you for 3.\n")


func test_striking_alone_loses() -> void:
	for turn in 20:
		_press("%Strike")
	assert(_text("%Banner") == "You walk the plank.")


func test_heeding_the_warnings_wins() -> void:
	for turn in 30:
		if _text("%Banner") == "A heavy blow is coming!":
			_press("%Guard")
		elif _text("%Throw") == "4  Grenade (1)":
			_press("%Throw")
		else:
			_press("%Strike")
	assert(_text("%Banner") == "The ship is yours!")


func _press(button: String) -> void:
	deck.get_node(button).pressed.emit()


func _text(path: String) -> String:
	return deck.get_node(path).text
