class_name Setup
## `for_the_run` is reached only by the pre-run hook, and `for_a_suite` only by `before_all`.


static func for_the_run(a: int, b: int) -> int:
	return a + b


static func for_a_suite(a: int, b: int) -> int:
	return a + b
