class_name RateNames
## Stops compiling when its two keys become equal.

const NAMES: Dictionary = {Rates.BASE: "base", Rates.SPARE: "spare"}
