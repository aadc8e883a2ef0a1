extends SceneTree
## Mutiny's command line:
##     godot --headless --quiet --path PROJECT -s addons/mutiny/cli.gd -- COMMAND

const Library: GDScript = preload("library.gd")
const EXIT_PROBLEM: int = 2


func _init() -> void:
	# The library ends the process itself. These two lines hold for every other way out.
	_drop_autoloads()
	quit(EXIT_PROBLEM)

	# --quiet silences errors too.
	Engine.print_error_messages = true
	var library: Library = Library.new()
	var problem: String = library.ensure_loaded()
	if not problem.is_empty():
		printerr("error: ", problem)
		return
	var cli: Object = ClassDB.instantiate(&"MutinyCli")
	cli.call(&"main", ProjectSettings.globalize_path(library.addon_dir()))


## Godot would start them after _init, on the player's real saves.
func _drop_autoloads() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with("autoload/"):
			ProjectSettings.set_setting(setting, null)
