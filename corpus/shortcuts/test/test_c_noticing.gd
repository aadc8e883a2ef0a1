extends Node


func test_static() -> void:
	assert(not Leaks.is_busy)


func test_autoload() -> void:
	assert(World.weather.sky.is_empty())


func test_tree() -> void:
	assert(not get_tree().root.get_children().any(func(node: Node): return node is Timer))


func test_file() -> void:
	assert(not FileAccess.file_exists(Leaks.NOTE))


func test_connection() -> void:
	assert(World.alarm.get_connections().is_empty())


func test_resource() -> void:
	assert(load("res://src/shared.tres").resource_name == "")


func test_engine() -> void:
	assert(Engine.time_scale == 1.0)
