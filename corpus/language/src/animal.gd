class_name Animal
## Tests use only its subclass.

var is_wild: bool = true


func speed(legs: int, stride: int) -> int:
	return legs * stride


func is_loud() -> bool:
	return false
