extends Node

var fuse: Node


func before_each() -> void:
	fuse = preload("res://src/fuse.gd").new()
	add_child(fuse)


## The only check is here.
func after_each() -> void:
	assert(fuse.is_burnt)
	fuse.free()


func test_burning() -> void:
	fuse.light(0.05)
	assert(not fuse.is_burnt)
	await get_tree().create_timer(0.1).timeout
