class_name Noisy
## Raises a script error unmutated. With another number in its message, that is no new error.


static func item(items: Array, first: int, step: int) -> Variant:
	return items[first + step]
