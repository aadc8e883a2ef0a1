class_name Pump
extends RefCounted
## Only a spy, which gdUnit4 builds from the source, reaches `flow`. Only `before` reaches `primed`.


func flow(strokes: int, each: int) -> int:
	return strokes * each


func is_strong(power: int, needed: int) -> bool:
	return power > needed


static func primed(a: int, b: int) -> int:
	return a + b
