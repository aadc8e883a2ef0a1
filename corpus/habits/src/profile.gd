class_name Profile

const PATH: String = "user://profiles/first.cfg"


static func save(score: int, best: int) -> void:
	var file: ConfigFile = ConfigFile.new()
	file.set_value("scores", "is_best", score > best)
	DirAccess.make_dir_recursive_absolute(PATH.get_base_dir())
	file.save(PATH)
