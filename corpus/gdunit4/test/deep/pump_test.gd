extends GdUnitTestSuite

var primed: int


func before() -> void:
	primed = Pump.primed(2, 3)


func test_before_ran() -> void:
	assert_int(primed).is_equal(5)


func test_spy() -> void:
	var pump: Pump = spy(Pump.new())
	assert_int(pump.flow(4, 2)).is_equal(8)
	verify(pump).flow(4, 2)


## An orphan makes gdUnit4 exit 101, and fails nothing.
func test_leaves_an_orphan() -> void:
	Node.new()
	assert_bool(Pump.new().is_strong(2, 1)).is_true()
