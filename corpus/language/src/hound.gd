class_name Hound
extends Animal


class Collar:
	func fits(neck: int, length: int) -> bool:
		return neck < length


func speed(legs: int, stride: int) -> int:
	return super(legs, stride) + stride


func is_loud() -> bool:
	return true
