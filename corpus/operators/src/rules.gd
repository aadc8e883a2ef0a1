class_name Rules

enum Element { FIRE, WATER, EARTH }


static func damage(element: Element) -> int:
	var amount: int = 1
	match element:
		Element.FIRE:
			amount = 3
		Element.WATER:
			amount = 2
		Element.EARTH:
			amount = 4
	return amount


static func weakness(element: Element) -> Element:
	return Element.WATER if element == Element.FIRE else element


static func first_text(values: Array, banned: Array) -> Variant:
	var found: Variant
	for value: Variant in values:
		if value is String and value not in banned:
			found = value
			break
	return found


static func code(flags: int, level: int) -> int:
	return (flags & 3) - -(level ** 2)
