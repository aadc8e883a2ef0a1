class_name FighterCard
extends VBoxContainer
## One fighter's name, health and gear.

@onready var _title: Label = $Title
@onready var _bar: ProgressBar = $Bar
@onready var _stats: Label = $Stats


func display(fighter: Fighter) -> void:
	_title.text = fighter.title
	_bar.ratio = float(fighter.health) / fighter.max_health
	_stats.text = (
		"Health %d   Power %d   Armour %d" % [fighter.health, fighter.power, fighter.armour]
	)
