class_name Gates
## One gate for each road by which its limit can come.


static func by_name(value: int, limit: int) -> bool:
	return value <= limit


static func by_path(value: int, limit: int) -> bool:
	return value <= limit


static func by_scene(value: int, limit: int) -> bool:
	return value <= limit


static func by_autoload(value: int, limit: int) -> bool:
	return value <= limit


static func by_guess(value: int, limit: int) -> bool:
	return value <= limit


static func by_file(value: int, limit: int) -> bool:
	return value <= limit


static func by_helper(value: int, limit: int) -> bool:
	return value <= limit
