## Godot rejects this script as it stands.


func is_over(value: int) -> bool:
	return value > undeclared
