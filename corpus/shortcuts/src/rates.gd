class_name Rates
## No test names BASE or SPARE: they are inlined into other scripts, one of them twice removed.

const BASE: int = 4
const SPARE: int = 5

static var table: Array[int]


static func _static_init() -> void:
	table.append(BASE)
