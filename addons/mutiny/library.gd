@tool
extends RefCounted
## Loads Mutiny's native library. Godot does not do so by itself, because bin/ has a .gdignore:
## that keeps the library out of the game.

const CURE: String = "Install a build of the addon for this system, with its bin folder."


## Returns what went wrong, or an empty string once the library is loaded.
func ensure_loaded() -> String:
	var manifest: String = addon_dir().path_join("bin/mutiny.gdextension")
	if GDExtensionManager.is_extension_loaded(manifest):
		return ""
	var library: String = _library_in(manifest)
	if not FileAccess.file_exists(library):
		var system: String = "%s on %s" % [OS.get_name(), Engine.get_architecture_name()]
		return "Mutiny's library for %s is missing from %s. %s" % [system, _bin(manifest), CURE]
	if GDExtensionManager.load_extension(manifest) != GDExtensionManager.LOAD_STATUS_OK:
		var file: String = ProjectSettings.globalize_path(library)
		return "Mutiny's library %s does not load, for the reason above. %s" % [file, CURE]
	return ""


func addon_dir() -> String:
	var script: Script = get_script()
	return script.resource_path.get_base_dir()


func _bin(manifest: String) -> String:
	return ProjectSettings.globalize_path(manifest.get_base_dir())


## The file that the manifest names for this system, or an empty string.
func _library_in(manifest: String) -> String:
	var config: ConfigFile = ConfigFile.new()
	if config.load(manifest) != OK:
		return ""
	for tags: String in config.get_section_keys("libraries"):
		if Array(tags.split(".")).all(OS.has_feature):
			return manifest.get_base_dir().path_join(str(config.get_value("libraries", tags)))
	return ""
