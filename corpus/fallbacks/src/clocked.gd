class_name Clocked


static func is_within(value: int, low: int, high: int) -> bool:
	return value > low and value < high
