extends RefCounted
## Changes a script of the framework, in memory only.


## Replaces a piece of it and adds members. Gives null, and changes nothing, if this version of the
## framework has no such piece or does not compile with the change.
static func make(path: String, piece: String, replacement: String, members: String) -> GDScript:
	if not text_of(path).contains(piece):
		return null
	var script: GDScript = load(path)
	var original: String = script.source_code
	script.source_code = "%s\n%s\n" % [original.replace(piece, replacement), members]
	if script.reload(true) == OK:
		return script
	script.source_code = original
	var _restored: Error = script.reload(true)
	return null


static func text_of(path: String) -> String:
	return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""
