func test_gate():
	assert(Gates.by_guess(absi(5), load("res://src/by_%s.gd" % "guess").limit()))
