extends SceneTree
## The main loop of a child Godot. The library takes the engine's orders, and hands over those
## that need a script or an await.

const Adapter: GDScript = preload("adapter.gd")

var _link: Object
var _adapter: Adapter
var _order: Dictionary


func _init() -> void:
	var library: String = OS.get_environment("MUTINY_EXTENSION")
	if GDExtensionManager.load_extension(library) == GDExtensionManager.LOAD_STATUS_FAILED:
		# Quitting would still start the project's autoloads.
		var _killed: Error = OS.kill(OS.get_process_id())
	_link = Engine.get_meta(&"mutiny_worker")
	Engine.remove_meta(&"mutiny_worker")
	Engine.print_error_messages = true
	if _link.call(&"start", ClassDB.class_exists(&"Logger")):
		OS.call(&"add_logger", _create("error_logger").call(&"report_to", _link))
	_adapter = _create(str(_link.call(&"adapter_name")))
	_adapter.link = _link
	_adapter.prepare()
	_link.call(&"ready")
	_order = _link.call(&"next_order")
	while _order.has("check"):
		var _waited: Error = WorkerThreadPool.wait_for_task_completion(
			WorkerThreadPool.add_task(func() -> void: pass)
		)
		_raise_an_error()
		_link.call(&"checked")
		_order = _link.call(&"next_order")


func _initialize() -> void:
	await process_frame
	root.add_child(_adapter)
	var scripts: PackedStringArray = _order["scripts"]
	var suites: PackedStringArray = _order["suites"]
	for script: String in scripts:
		var _compiled: Resource = load(script)
	_link.call(&"listed", _adapter.list(suites))
	_order = _link.call(&"next_order")
	while _order.has("settle"):
		suites = _order["settle"]
		_adapter.settle(suites)
		_link.call(&"reloaded")
		_order = _link.call(&"next_order")
	var tests: PackedInt32Array = _order["tests"]
	if _order["notes_assets"]:
		var spy: ResourceFormatLoader = _create("load_spy")
		spy.set(&"link", _link)
		ResourceLoader.add_resource_format_loader(spy, true)
	@warning_ignore("redundant_await")
	await _adapter.run(tests)
	await process_frame
	_link.call(&"finished", _adapter.own_draws())


func _process(_delta: float) -> bool:
	_link.call(&"frame")
	return false


## An object's script variables, read without running their getters.
func members_of(object: Object) -> Variant:
	return inst_to_dict(object)


func _create(script_name: String) -> Object:
	var script: GDScript = load("res://addons/mutiny/runners/%s.gd" % script_name)
	return script.new()


func _raise_an_error() -> void:
	var nothing: Object = null
	nothing.free()
