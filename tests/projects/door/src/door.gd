extends RefCounted


func is_shut(angle: int) -> bool:
	return angle == 0


func fits(size: int, width: int) -> bool:
	return width >= size  # [b]not bold[/b]


func is_ajar(sign_on_it: String) -> bool:
	return sign_on_it < "🚪"
