extends RefCounted


func test_an_item_can_be_taken_once() -> void:
	var bag := Inventory.new()
	assert(bag.add(Inventory.Item.RUM))
	assert(bag.take(Inventory.Item.RUM))
	assert(not bag.take(Inventory.Item.RUM))


## Weak: any capacity below ten passes.
func test_the_bag_fills_up() -> void:
	var bag := Inventory.new()
	for bottle in 10:
		bag.add(Inventory.Item.RUM)
	assert(bag.count(Inventory.Item.RUM) < 10)
