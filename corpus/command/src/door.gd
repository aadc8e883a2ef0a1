static func opens(has_key: bool, has_axe: bool) -> bool:
	return has_key or has_axe


static func fits(width: int, gap: int) -> bool:
	return width < gap


static func label(plate: Node) -> String:
	if plate == null:
		return ""
	return plate.name
