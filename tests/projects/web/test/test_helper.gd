func test_gate():
	assert(Gates.by_helper(absi(5), preload("helper.gd").LIMIT))
