class_name Voyage
## Who is aboard. These numbers are balance and not rules, so no test should pin them down.


static func first_battle() -> Battle:
	var hero: Fighter = Fighter.new("You", 36, 6, 1)  # mutiny: ignore[numeric] balance
	var foes: Array[Fighter] = [
		Fighter.new("The cook", 16, 4, 0),  # mutiny: ignore[numeric] balance
		Fighter.new("The bosun", 20, 5, 1),  # mutiny: ignore[numeric] balance
		Fighter.new("The captain", 24, 6, 2),  # mutiny: ignore[numeric] balance
	]
	var battle: Battle = Battle.new(hero, foes)
	battle.bag.add(Inventory.Item.RUM)
	return battle
