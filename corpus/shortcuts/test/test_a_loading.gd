extends Node


func test_toll_checks_nothing() -> void:
	World.toll(1, 1)


func test_the_toll_from_start_up() -> void:
	assert(World.first_toll == 8)


func test_the_static_table() -> void:
	assert(Rates.table.size() == 1)


func test_the_names() -> void:
	assert(load("res://src/rate_names.gd").NAMES.size() == 2)
