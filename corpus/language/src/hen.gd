class_name Hen
## Hen and Egg name each other, and each inlines a constant of the other.

const IS_BROWN: bool = true


func lay() -> Egg:
	return Egg.new()


func lays_fresh_eggs() -> bool:
	return Egg.IS_FRESH
