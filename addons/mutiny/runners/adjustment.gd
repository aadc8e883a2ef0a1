extends RefCounted
## Changes a script of the framework, in memory only.


## Replaces a piece of it and adds members. Gives null, and changes nothing, if this version of the
## framework has no such piece.
static func make(path: String, piece: String, replacement: String, members: String) -> GDScript:
	if not text_of(path).contains(piece):
		return null
	var script: GDScript = load(path)
	script.source_code = "%s\n%s\n" % [script.source_code.replace(piece, replacement), members]
	var _reloaded: Error = script.reload(true)
	return script


static func text_of(path: String) -> String:
	return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""
