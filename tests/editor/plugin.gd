@tool
extends EditorPlugin
## Plays the scenario that the command line names, as in `-- scenarios.gd:cancelling`, and quits.


func _ready() -> void:
	var named: PackedStringArray = OS.get_cmdline_user_args()[0].split(":")
	var script: GDScript = load("res://addons/driver".path_join(named[0]))
	var user: Node = script.new()
	add_child(user)
	await user.call(&"wait_for_editor")
	await user.call(named[1])
	print("scenario finished")
	get_tree().quit()
