extends GdUnitTestSuite


func tank_of(amount: int) -> Tank:
	var tank: Tank = auto_free(Tank.new())
	add_child(tank)
	tank.pour(amount)
	return tank
