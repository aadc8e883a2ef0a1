extends Node
## Reached only through doubles, which GUT builds from the script.


func price(count: int, each: int) -> int:
	return count * each - discount()


func discount() -> int:
	return 0
