extends RefCounted

var purse: Purse


func before_each() -> void:
	purse = Purse.new()


func test_earning() -> void:
	purse.earn(5)
	assert(purse.coins == 5)


func test_an_empty_purse_pays_nothing() -> void:
	assert(not purse.can_pay(1))
