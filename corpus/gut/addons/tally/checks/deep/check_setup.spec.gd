extends GutTest

const Shop = preload("res://addons/tally/src/shop.gd")

var prepared: int


func before_all() -> void:
	prepared = Setup.for_a_suite(2, 3)


func test_the_hook_ran() -> void:
	assert_eq(Engine.get_meta("from_the_hook", 0), 5)


func test_before_all_ran() -> void:
	assert_eq(prepared, 5)


func test_partial_double() -> void:
	var shop = partial_double(Shop).new()
	stub(shop, "discount").to_return(1)
	assert_eq(shop.price(4, 2), 7)
