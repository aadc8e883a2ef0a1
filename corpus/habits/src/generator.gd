class_name Generator
## Rewrites a script under `res://`, and fills a folder that git ignores.

const GENERATED: String = "res://src/generated.gd"
const LOG: String = "res://build/log.txt"


static func generate(version: int, oldest: int) -> void:
	if version > oldest:
		_write(GENERATED, 'const STATE: String = "new"\n')
		_write(LOG, "done")


static func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
