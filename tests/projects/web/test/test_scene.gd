func test_gate():
	var level = load("res://src/level.tscn").instantiate()
	assert(Gates.by_scene(absi(5), level.limit))
	level.free()
