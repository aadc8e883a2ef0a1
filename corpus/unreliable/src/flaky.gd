class_name Flaky
## Flaky tests reach it, and so does one sound test that checks little.


static func is_within(value: int, low: int, high: int) -> bool:
	return value > low and value < high
