extends Node


func test_signs_the_book() -> void:
	Boot.visitors.append("first")
