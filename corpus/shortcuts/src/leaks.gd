class_name Leaks
## Each function tidies up. Only a later test, which never calls it, sees if it does not.

const NOTE: String = "user://note.txt"
const SHARED: Gradient = preload("res://src/shared.tres")

static var is_busy: bool


static func in_a_static() -> void:
	is_busy = true
	is_busy = false


static func deep_in_an_autoload() -> void:
	World.weather.sky.storm = "here"
	World.weather.sky.clear()


static func in_the_tree(parent: Node, node: Node) -> void:
	parent.add_child(node)
	node.free()


static func in_a_file() -> void:
	FileAccess.open(NOTE, FileAccess.WRITE)
	DirAccess.remove_absolute(NOTE)


static func in_a_connection(listener: Callable) -> void:
	World.alarm.connect(listener)
	World.alarm.disconnect(listener)


static func in_a_resource(gradient: Gradient = SHARED) -> void:
	gradient.resource_name = "borrowed"
	gradient.resource_name = ""


static func in_the_engine(slow: float, normal: float) -> void:
	Engine.time_scale = slow
	Engine.time_scale = normal
