class_name Deadline
## Reads the real clock. Its test passes on a virtual one too, but there it would kill less.

var _end: int


func _init(allowed_msec: int, grace_msec: int) -> void:
	var span: int = allowed_msec + grace_msec
	_end = Time.get_ticks_msec() + span


func has_passed() -> bool:
	return Time.get_ticks_msec() > _end
