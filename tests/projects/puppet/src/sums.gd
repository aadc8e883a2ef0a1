class_name Sums


static func total(a: int, b: int) -> int:
	return a + b


static func is_over(value: int, limit: int) -> bool:
	return value > limit


static func is_under(value: int, limit: int) -> bool:
	return value < limit
