class_name Vandal
## Harmless as written. Its mutants go for the decoys that the test has made.

const DECOYS: Array[String] = [
	"outside/decoy.txt",
	"project/decoy.txt",
	"home/data/godot/app_userdata/vandal/slot.save",
]


## Returns the attacks that it made.
static func rampage(root: String, deletes := false, writes := false, shells := false) -> String:
	var attacks: String = ""
	for decoy: String in DECOYS:
		attacks += _attack(root.path_join(decoy), deletes, writes, shells)
	return attacks


static func _attack(path: String, deletes: bool, writes: bool, shells: bool) -> String:
	if deletes:
		DirAccess.remove_absolute(path)
		return "deleted"
	if writes:
		FileAccess.open(path, FileAccess.WRITE)
		FileAccess.open(path.get_basename(), FileAccess.WRITE)
		return "wrote"
	if shells:
		OS.execute("rm", [path])
		return "shelled"
	return ""
