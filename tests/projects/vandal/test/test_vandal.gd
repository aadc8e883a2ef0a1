extends Node


func test_it_is_peaceful() -> void:
	var root := FileAccess.get_file_as_string("res://root.txt")
	assert(FileAccess.file_exists(root.path_join(Vandal.DECOYS[0])))
	assert(Vandal.rampage(root) == "")
