class_name Fighter
extends RefCounted
## Someone who can deal and take damage.

var title: String
var max_health: int
var health: int
var power: int
var armour: int
var is_guarding: bool


func _init(its_title: String, its_health: int, its_power: int, its_armour: int) -> void:
	title = its_title
	max_health = its_health
	health = its_health
	power = its_power
	armour = its_armour


func is_alive() -> bool:
	return health > 0


## Armour never stops a blow entirely, but a guard does. Returns the damage done.
func take_blow(force: int) -> int:
	if is_guarding:
		is_guarding = false
		return 0
	var damage: int = maxi(force - armour, 1)
	health = maxi(health - damage, 0)
	return damage


func heal(amount: int) -> void:
	health = mini(health + amount, max_health)
