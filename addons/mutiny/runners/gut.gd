extends "adapter.gd"
## Drives GUT 9 as its own runner does, less the GUI.

@warning_ignore("inferred_declaration") const Adjustment := preload("adjustment.gd")
const GUT: String = "res://addons/gut/"
const EXCLUDE_ADDONS: String = "debug/gdscript/warnings/exclude_addons"
const LISTED_WARNINGS: String = """static var _listed: Array = _list()
static func _list() -> Array:
	return ProjectSettings.get_property_list().filter(func(one): return "/warnings/" in one.name)"""

var _gut: Node
## GUT's CollectedTest for each listed test, and the CollectedScript that holds it.
var _tests: Array[Object] = []
var _holders: Array[Object] = []
var _places: Dictionary = {}
var _first_test: int = 0
var _is_first_of_script: bool = false


func prepare() -> void:
	_list_warnings_once()
	link.call(&"keep_parsers", PackedStringArray([GUT]))
	# Its static initialiser turns warnings off for GUT's scripts, and loads them.
	if ResourceLoader.exists(GUT + "gut_loader.gd"):
		var _loader: Resource = load(GUT + "gut_loader.gd")
	var _base: Resource = load(GUT + "test.gd")


func list(suites: PackedStringArray) -> Array[PackedStringArray]:
	_start_gut(suites)
	var only_class: String = _gut.get(&"inner_class_name")
	var only_test: String = _gut.get(&"unit_test_name")
	var listed: Array[PackedStringArray] = []
	for holder: Object in _collected_scripts():
		var inner: String = holder.get(&"inner_class_name")
		if not (only_class.is_empty() or inner.containsn(only_class)):
			continue
		for test: Object in holder.get(&"tests"):
			var test_name: String = test.get(&"name")
			if only_test.is_empty() or test_name.contains(only_test):
				_places[test] = _tests.size()
				_tests.append(test)
				_holders.append(holder)
				var full_name: String = test_name if inner.is_empty() else inner + "." + test_name
				listed.append(PackedStringArray([holder.get(&"path"), full_name]))
	return listed


func settle(_suites: PackedStringArray) -> void:
	if not ResourceLoader.has_cached(GUT + "lazy_loader.gd"):
		return
	# Each one's first use sets every warning twice, even for a script that is loaded.
	var counter: Object = load(GUT + "lazy_loader.gd").get(&"usage_counter")
	var loaders: Dictionary = counter.get(&"things")
	for loader: Object in loaders.keys():
		if ResourceLoader.has_cached(str(loader.get(&"_path"))):
			loader.call(&"get_loaded")


func run(tests: PackedInt32Array) -> void:
	var scripts: Array = _collected_scripts()
	scripts.clear()
	for test: int in tests:
		var chosen: Array = _holders[test].get(&"tests")
		if scripts.is_empty() or scripts.back() != _holders[test]:
			scripts.append(_holders[test])
			chosen.clear()
		chosen.append(_tests[test])
	listen(_gut, &"start_run", report_run_hook)
	listen(_gut, &"start_script", _on_start_script)
	listen(_gut, &"start_test", _on_start_test)
	listen(_gut, &"end_test", _on_end_test)
	listen(_gut, &"end_script", _on_end_script)
	_gut.call_deferred(&"test_scripts")
	await Signal(_gut, &"end_run")


## GUT lists all of Godot's settings for each script that it loads, to find the warnings among them.
func _list_warnings_once() -> void:
	var excluded: Variant = ProjectSettings.get_setting(EXCLUDE_ADDONS)
	ProjectSettings.set_setting(EXCLUDE_ADDONS, true)
	var _manager: GDScript = Adjustment.make(
		GUT + "warnings_manager.gd",
		"ProjectSettings.get_property_list()",
		"_listed",
		LISTED_WARNINGS
	)
	ProjectSettings.set_setting(EXCLUDE_ADDONS, excluded)


func _start_gut(suites: PackedStringArray) -> void:
	var config: Object = create(GUT + "gut_config.gd")
	config.call(&"load_options", "res://.gutconfig.json")
	var options: Dictionary = config.get(&"options")
	(
		options
		. merge(
			{
				"dirs": [],
				"tests": Array(suites),
				"selected": "",
				"junit_xml_file": "",
				"ignore_pause": true,
			},
			true
		)
	)
	var stage: Node2D = Node2D.new()
	add_child(stage)
	_gut = create(GUT + "gut.gd")
	_gut.set(&"add_children_to", stage)
	_gut.set(&"_should_print_summary", false)
	var logger: Object = _gut.get(&"logger")
	logger.call(&"disable_printer", "gui", true)
	add_child(_gut)
	config.call(&"apply_options", _gut)
	var tracker: Object = _gut.get(&"error_tracker")
	if tracker != null:
		tracker.call(&"register_logger", tracker)


func _collected_scripts() -> Array:
	var collector: Object = _gut.call(&"get_test_collector")
	return collector.get(&"scripts")


func _on_start_script(holder: Object) -> void:
	_is_first_of_script = true
	var chosen: Array = holder.get(&"tests")
	_first_test = _places[chosen[0]]


func _on_start_test(_test_name: String) -> void:
	if _is_first_of_script:
		_is_first_of_script = false
		var suite: Object = _gut.call(&"get_current_script_object")
		report_suite_hook(_first_test, suite)


func _on_end_test() -> void:
	var test: Object = _gut.call(&"get_current_test_object")
	var place: int = _places[test]
	var failures: Array = test.get(&"fail_texts")
	# GUT lets a frame pass between tests when enough real time has. Always is repeatable, and
	# credits the test with the work that it deferred.
	_gut.set(&"paint_after", 1.0)
	_gut.set(&"_last_paint_time", -INF)
	if not failures.is_empty():
		report_test(place, Result.FAILED, str(failures[0]))
		return
	await get_tree().process_frame
	report_test(place, Result.SKIPPED if test.call(&"is_pending") else Result.PASSED)


func _on_end_script() -> void:
	report_suite_hook(_first_test, null)
