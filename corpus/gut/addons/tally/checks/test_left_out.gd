extends GutTest
## The configured prefix and suffix leave this file out, so it must kill nothing.


func test_is_same() -> void:
	assert_true(Tally.new().is_same(0))
