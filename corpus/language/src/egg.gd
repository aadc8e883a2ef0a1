class_name Egg

const IS_FRESH: bool = true


func hatch(days: int, needed: int) -> Hen:
	return Hen.new() if days >= needed else null


func is_brown() -> bool:
	return Hen.IS_BROWN
