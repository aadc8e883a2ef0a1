extends Node

const SWORD = preload("res://src/sword.tres")
const LAMP = preload("res://src/lamp.tscn")


func test_inheritance() -> void:
	var hound := Hound.new()
	assert(hound.speed(4, 2) == 10)
	assert(hound.is_wild)
	assert(hound.is_loud())


func test_inner_class() -> void:
	assert(not Hound.Collar.new().fits(3, 3))


func test_preloaded_resource() -> void:
	assert(SWORD.is_sharp)
	assert(SWORD.is_cursed)
	assert(SWORD.weight == 6)


func test_scene() -> void:
	var lamp := LAMP.instantiate()
	var heard := []
	add_child(lamp)
	assert(lamp.is_wired)
	lamp.lit.connect(heard.append.bind("lit"))
	lamp.get_node("Switch").timeout.emit()
	assert(heard == ["lit"])
	await get_tree().process_frame
	await get_tree().process_frame
	assert(lamp.has_ticked)
	lamp.free()


func test_setter_and_getter() -> void:
	var gauge := Gauge.new()
	gauge.limit = 5
	gauge.level = 2
	assert(gauge.room == 3)


func test_a_tool_script_is_not_in_the_editor() -> void:
	assert(not Gauge.new().is_previewing())


func test_thread() -> void:
	assert(Courier.deliver(6, 3) == 18)


func test_class_cycle() -> void:
	var egg := Hen.new().lay()
	assert(egg.is_brown())
	assert(egg.hatch(21, 21).lays_fresh_eggs())


func test_byte_order_mark_and_crlf() -> void:
	assert(not WindowsText.is_longer("a", 4))
