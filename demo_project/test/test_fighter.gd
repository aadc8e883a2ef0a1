extends RefCounted

var fighter: Fighter


func before_each() -> void:
	fighter = Fighter.new("Anne", 10, 3, 2)


func test_armour_softens_a_blow() -> void:
	assert(fighter.take_blow(5) == 3)
	assert(fighter.health == 7)


func test_the_weakest_blow_still_scratches() -> void:
	assert(fighter.take_blow(1) == 1)


func test_a_guard_stops_one_blow() -> void:
	fighter.is_guarding = true
	assert(fighter.take_blow(5) == 0)
	assert(fighter.take_blow(5) == 3)


func test_a_fighter_falls_at_zero_health() -> void:
	fighter.take_blow(11)
	assert(fighter.is_alive())
	fighter.take_blow(99)
	assert(fighter.health == 0)
	assert(not fighter.is_alive())


func test_healing_stops_at_full_health() -> void:
	fighter.take_blow(5)
	fighter.heal(99)
	assert(fighter.health == 10)
