func test_gate():
	assert(Gates.by_autoload(absi(5), ByAutoload.limit))
