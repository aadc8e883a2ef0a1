class_name Branches
## Places where no probe fits. Each is checked by a test that runs nothing beneath it.

var is_fresh: bool = true


static func sign_of(value: int, zero: int) -> String:
	if value > zero:
		return "plus"
	elif value < zero:  # gdlint: ignore=no-elif-return
		return "minus"
	return "none"


static func drain(items: Array, keep: int) -> void:
	while items.size() > keep:
		items.pop_back()


static func is_lucky(roll: int) -> bool:
	match roll:
		7:
			return true
	return false


static func greeting(is_loud: bool = false) -> String:
	return "HI" if is_loud else "hi"


static func adder() -> Callable:
	return func(a: int, b: int) -> int: return a + b
