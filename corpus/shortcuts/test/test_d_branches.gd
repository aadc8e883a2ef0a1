extends Node


func test_no_branch_is_taken() -> void:
	assert(Branches.sign_of(0, 0) == "none")


func test_the_loop_is_not_entered() -> void:
	var items := ["kept"]
	Branches.drain(items, 1)
	assert(items.size() == 1)


func test_no_pattern_matches() -> void:
	assert(not Branches.is_lucky(8))


func test_default_argument() -> void:
	assert(Branches.greeting() == "hi")


func test_member_initialiser() -> void:
	assert(Branches.new().is_fresh)


func test_lambda() -> void:
	assert(Branches.adder().call(2, 3) == 5)
