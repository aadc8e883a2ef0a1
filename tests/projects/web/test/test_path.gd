func test_gate():
	assert(Gates.by_path(absi(5), load("res://src/by_path.gd").limit()))
