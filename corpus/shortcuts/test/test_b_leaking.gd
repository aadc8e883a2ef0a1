extends Node


func test_static() -> void:
	Leaks.in_a_static()


func test_autoload() -> void:
	Leaks.deep_in_an_autoload()


func test_tree() -> void:
	Leaks.in_the_tree(get_tree().root, Timer.new())


func test_file() -> void:
	Leaks.in_a_file()


func test_connection() -> void:
	Leaks.in_a_connection(World.notify_property_list_changed)


func test_resource() -> void:
	Leaks.in_a_resource()


func test_engine() -> void:
	Leaks.in_the_engine(0.5, 1.0)
