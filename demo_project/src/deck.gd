extends Control
## The screen. It shows a battle and passes the player's choices to it.

var battle: Battle

@onready var _hero: FighterCard = %Hero
@onready var _foe: FighterCard = %Foe
@onready var _banner: Label = %Banner
@onready var _log: RichTextLabel = %Log
@onready var _drink: Button = %Drink
@onready var _throw: Button = %Throw


func _ready() -> void:
	start()


func start() -> void:
	battle = Voyage.first_battle()
	battle.told.connect(func(line: String) -> void: _log.add_text(line + "\n"))
	_log.clear()
	_refresh()


func play(action: Battle.Action) -> void:
	battle.play(action)
	_refresh()


func _refresh() -> void:
	_hero.display(battle.hero)
	_foe.visible = not battle.foes.is_empty()
	if _foe.visible:
		_foe.display(battle.foes[0])
	_banner.text = _headline()
	_drink.text = "3  Rum (%d)" % battle.bag.count(Inventory.Item.RUM)
	_throw.text = "4  Grenade (%d)" % battle.bag.count(Inventory.Item.GRENADE)


func _headline() -> String:
	if battle.is_over():
		return "The ship is yours!" if battle.hero.is_alive() else "You walk the plank."
	if battle.is_heavy_turn():
		return "A heavy blow is coming!"
	return "Turn %d" % battle.turn
