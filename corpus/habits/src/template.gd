## Never loaded: a test builds a new script from its text.

func total(a: int, b: int) -> int:
	return a + b
