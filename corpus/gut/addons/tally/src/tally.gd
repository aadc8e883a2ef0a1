class_name Tally

var count: int


func add(amount: int) -> void:
	count += amount


func exceeds(limit: int) -> bool:
	return count > limit


func scaled(factor: int) -> int:
	return count * factor


func is_same(other: int) -> bool:
	return count == other
