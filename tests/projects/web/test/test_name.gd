func test_gate():
	assert(Gates.by_name(absi(5), ByName.LIMIT))
