extends RefCounted

var hero: Fighter
var cook: Fighter
var battle: Battle


func before_each() -> void:
	hero = Fighter.new("You", 30, 5, 0)
	cook = Fighter.new("The cook", 20, 4, 0)
	battle = Battle.new(hero, [cook])


func test_the_foe_answers_a_strike() -> void:
	battle.play(Battle.Action.STRIKE)
	assert(cook.health == 15)
	assert(hero.health == 26)
	assert(battle.turn == 2)


func test_every_third_blow_is_double() -> void:
	for health in [26, 22, 14]:
		battle.play(Battle.Action.STRIKE)
		assert(hero.health == health)


func test_guarding_takes_a_turn_and_no_damage() -> void:
	battle.play(Battle.Action.GUARD)
	assert(hero.health == 30)
	assert(battle.turn == 2)


func test_a_missing_item_costs_no_turn() -> void:
	battle.play(Battle.Action.THROW)
	assert(battle.turn == 1)


func test_a_grenade_does_twelve() -> void:
	battle.bag.add(Inventory.Item.GRENADE)
	battle.play(Battle.Action.THROW)
	assert(cook.health == 8)


## Weak: it does not say how much rum heals.
func test_rum_helps() -> void:
	hero.health = 10
	battle.bag.add(Inventory.Item.RUM)
	battle.play(Battle.Action.DRINK)
	assert(hero.health > 10)


## Weak: it does not look at the loot.
func test_the_last_foe_falling_ends_the_battle() -> void:
	cook.health = 1
	battle.play(Battle.Action.STRIKE)
	assert(battle.is_over())
