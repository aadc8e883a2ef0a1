extends "adapter.gd"
## Tests with no framework. The engine fails one during which a script error appears.

var _scripts: Array[GDScript] = []
var _methods: Array[String] = []


func list(suites: PackedStringArray) -> Array[PackedStringArray]:
	var tests: Array[PackedStringArray] = []
	for path: String in suites:
		var script: GDScript = load(path)
		if script == null or not script.can_instantiate():
			continue
		var seen: Array[String] = []
		for method: Dictionary in script.get_script_method_list():
			var method_name: String = method["name"]
			if method_name.begins_with("test_") and not seen.has(method_name):
				seen.append(method_name)
				_scripts.append(script)
				_methods.append(method_name)
				tests.append(PackedStringArray([path, method_name]))
	return tests


func run(tests: PackedInt32Array) -> void:
	var suite: Object = null
	for place: int in tests.size():
		var test: int = tests[place]
		if suite == null:
			suite = _scripts[test].new()
			if suite is Node:
				var node: Node = suite
				get_tree().root.add_child(node)
			report_suite_hook(test, suite)
		for method: String in ["before_each", _methods[test], "after_each"]:
			if suite.has_method(method):
				await suite.call(method)
		# What it deferred would have run during the tests that are left out.
		var frames: int = link.call(&"frames_left_out")
		for frame: int in frames:
			await get_tree().process_frame
		report_test(test, Result.PASSED)
		if place + 1 == tests.size() or _scripts[tests[place + 1]] != _scripts[test]:
			if is_instance_valid(suite) and not suite is RefCounted:
				suite.free()
			suite = null
			report_suite_hook(test, null)
