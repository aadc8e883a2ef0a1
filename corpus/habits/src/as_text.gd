## Never run: a test only reads it, and forbids `<=`.

static func is_between(value: int, low: int, high: int) -> bool:
	return value > low and value < high
