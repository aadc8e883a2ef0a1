## A test loads it from disk, past the cache.

func total(a: int, b: int) -> int:
	return a + b
