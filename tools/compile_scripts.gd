extends SceneTree
## Compiles every script below the folders named after `--`, and exits 1 if Godot rejects any.


func _initialize() -> void:
	# The runners use a class that the library registers.
	GDExtensionManager.load_extension("res://addons/mutiny/bin/mutiny.gdextension")
	var rejected: int = 0
	for folder: String in OS.get_cmdline_user_args():
		rejected += _count_rejected(folder)
	print("%d scripts rejected" % rejected)
	quit(mini(rejected, 1))


func _count_rejected(folder: String) -> int:
	var rejected: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd" and not _compiles(folder.path_join(file)):
			rejected += 1
	for child: String in DirAccess.get_directories_at(folder):
		rejected += _count_rejected(folder.path_join(child))
	return rejected


func _compiles(path: String) -> bool:
	var script: GDScript = load(path)
	return script != null and script.reload(true) == OK
