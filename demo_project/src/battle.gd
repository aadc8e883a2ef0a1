class_name Battle
extends RefCounted
## The rules: the player acts, then the foe answers, until one side has fallen.

signal told(line: String)

enum Action { STRIKE, GUARD, DRINK, THROW }

const RUM_HEALING: int = 10
const GRENADE_FORCE: int = 12
const HEAVY_BLOW_EVERY: int = 3

var hero: Fighter
var foes: Array[Fighter]
var bag: Inventory = Inventory.new()
var turn: int = 1


func _init(its_hero: Fighter, its_foes: Array[Fighter]) -> void:
	hero = its_hero
	foes = its_foes


func is_over() -> bool:
	return foes.is_empty() or not hero.is_alive()


func is_heavy_turn() -> bool:
	return turn % HEAVY_BLOW_EVERY == 0


## An action that is not possible costs no turn.
func play(action: Action) -> void:
	if is_over() or not _act(action):
		return
	if foes[0].is_alive():
		_answer(foes[0])
	else:
		_loot(foes[0])
	turn += 1


func _act(action: Action) -> bool:
	match action:
		Action.STRIKE:
			told.emit("You strike for %d." % foes[0].take_blow(hero.power))
		Action.GUARD:
			hero.is_guarding = true
		Action.DRINK when bag.take(Inventory.Item.RUM):
			hero.heal(RUM_HEALING)
		Action.THROW when bag.take(Inventory.Item.GRENADE):
			told.emit("Your grenade does %d." % foes[0].take_blow(GRENADE_FORCE))
		_:
			return false
	return true


func _answer(foe: Fighter) -> void:
	var force: int = foe.power * 2 if is_heavy_turn() else foe.power
	told.emit("%s hits you for %d." % [foe.title, hero.take_blow(force)])


## A badly hurt player finds rum, and any other a grenade.
func _loot(foe: Fighter) -> void:
	foes.erase(foe)
	told.emit("%s falls." % foe.title)
	var is_badly_hurt: bool = hero.health * 2 < hero.max_health
	bag.add(Inventory.Item.RUM if is_badly_hurt else Inventory.Item.GRENADE)
