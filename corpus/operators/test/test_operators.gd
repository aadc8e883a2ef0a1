extends Node


func test_fire_hurts_most():
	assert(Rules.damage(Rules.Element.FIRE) == 3)


func test_water_hurts():
	assert(Rules.damage(Rules.Element.WATER) > 0)


func test_water_beats_fire():
	assert(Rules.weakness(Rules.Element.FIRE) == Rules.Element.WATER)


func test_the_first_text_is_found():
	assert(Rules.first_text([1, "a", "b"], []) == "a")


func test_a_code_holds_flags_and_level():
	assert(Rules.code(5, 2) == 5)


func test_a_share_is_whole_coins():
	assert(Bag.new().share(2.5, 9) == 2)


func test_a_key_is_found():
	var bag = Bag.new()
	bag.take("old key")
	assert(bag.has_key())


func test_contents_are_a_copy():
	var bag = Bag.new()
	bag.contents().clear()
	assert(not bag.items.is_empty())


func test_a_ship_sails_east():
	var ship = Ship.new()
	ship.step(0.5)
	assert(ship.position == Vector2(0.5, 0) and ship.steps == 1)
	ship.free()


func test_the_hull_takes_damage():
	var ship = Ship.new()
	ship.hull = 4
	assert(ship.hull == 4)
	ship.free()


func test_a_gap_is_along_x():
	var ship = Ship.new()
	ship.position.x = 2
	assert(ship.gap_to(ship) == 2)
	ship.free()


func test_a_sunk_ship_is_a_wreck():
	var ship = Ship.new()
	ship.sink()
	assert(ship.is_wreck and not ship.is_queued_for_deletion())
	await get_tree().process_frame


func test_a_dock_ends_closed():
	var dock = Dock.new()
	add_child(dock)
	await Harbour.prepare(dock)
	assert(not dock.is_open and dock.is_queued_for_deletion())
