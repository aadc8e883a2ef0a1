func test_gate():
	assert(Gates.by_file(absi(5), FileAccess.get_file_as_string("res://limit.txt").to_int()))
