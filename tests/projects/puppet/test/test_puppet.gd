extends Node
## Steered by files outside the project, which Mutiny cannot know of.


func test_total() -> void:
	assert(Sums.total(2, 3) == 5)


## Once `strict` exists, the two survivors die, if they are judged again.
func test_limits() -> void:
	assert(Sums.is_over(2, 1) and Sums.is_under(1, 2))
	var at_the_limit := [Sums.is_over(1, 1), Sums.is_under(1, 1)]
	if _is_told("strict"):
		assert(not at_the_limit.has(true))


## While `hold` exists, the turnstile's mutant keeps the run going, with a child process of its own.
func test_turnstile() -> void:
	if not Turnstile.is_open() and _is_told("hold"):
		OS.create_process("sleep", ["987"])
		while _is_told("hold"):
			OS.delay_msec(20)
	assert(Turnstile.is_open())


func _is_told(order: String) -> bool:
	var root := FileAccess.get_file_as_string("res://root.txt")
	return FileAccess.file_exists(root.path_join("outside").path_join(order))
