extends "adapter.gd"
## Drives gdUnit4 6.1 and later through its executor, with the project's session hooks.

@warning_ignore("inferred_declaration") const Adjustment := preload("adjustment.gd")
@warning_ignore("inferred_declaration") const Savings := preload("gdunit4_savings.gd")
const SOURCE: String = "res://addons/gdUnit4/src/"
const CORE: String = SOURCE + "core/"
const HOOKS_SETTING: String = "gdunit4/hooks/session_hooks"
const REPORTERS: String = "res://addons/gdUnit4/"
## The folders whose scripts nearly all get loaded.
const BELOW_CORE: Array[String] = [
	"",
	"discovery",
	"event",
	"execution",
	"execution/stages",
	"parameters",
	"parse",
	"report",
	"thread",
]
const BESIDE_CORE: Array[String] = ["", "asserts", "matchers", "monitor"]
const COUNTED_DRAW: String = """static var draws: int = 0
static func _counted_draw() -> int:
	draws += 1
	return randi()"""

var _guid: GDScript
var _executor: Object
var _event_types: Dictionary
## gdUnit4's GdUnitTestCase for each listed test, in an array of that type.
var _cases: Array = []
var _places: Dictionary = {}
var _current_test: int = 0
var _is_first_of_suite: bool = false


func prepare() -> void:
	# These come first, since a reload makes Godot drop the parsers of all that use the script.
	_guid = Adjustment.make(
		CORE + "discovery/GdUnitGUID.gd", "randi()", "_counted_draw()", COUNTED_DRAW
	)
	Savings.replace_settings_snapshot()
	Savings.compile_asserts_on_use()
	var folders: Array = BELOW_CORE.map(CORE.path_join) + BESIDE_CORE.map(SOURCE.path_join)
	link.call(&"keep_parsers", PackedStringArray(folders))
	var _base: Resource = load(SOURCE + "GdUnitTestSuite.gd")
	var _discoverer: Resource = load(CORE + "discovery/GdUnitTestDiscoverer.gd")
	var event: GDScript = load(CORE + "event/GdUnitEvent.gd")
	_event_types = event.get_script_constant_map()
	_cases = Array([], TYPE_OBJECT, &"RefCounted", load(CORE + "discovery/GdUnitTestCase.gd"))
	_executor = create(CORE + "execution/GdUnitTestSuiteExecutor.gd")
	if _guid != null:
		_guid.set(&"draws", 0)


func list(suites: PackedStringArray) -> Array[PackedStringArray]:
	Engine.set_meta(&"GdUnitRunner", self)
	var scanner: Object = create(CORE + "GdUnitTestSuiteScanner.gd")
	var discoverer: Resource = load(CORE + "discovery/GdUnitTestDiscoverer.gd")
	var listed: Array[PackedStringArray] = []
	for path: String in suites:
		var script: GDScript = scanner.call(&"load_with_disabled_warnings", path)
		if script == null or not script.can_instantiate():
			continue
		var cases: Array = []
		discoverer.call(&"discover_tests", script, cases.append)
		for case: Object in cases:
			var test_name: String = case.get(&"test_name")
			var row: int = case.get(&"attribute_index")
			_places[case.get(&"guid")] = _cases.size()
			_cases.append(case)
			listed.append(
				PackedStringArray([path, test_name if row < 0 else "%s:%d" % [test_name, row]])
			)
	return listed


func settle(suites: PackedStringArray) -> void:
	Savings.describe_ahead(suites)
	Savings.list_native_classes()


func run(tests: PackedInt32Array) -> void:
	var chosen: Array = _cases.duplicate()
	chosen.clear()
	for test: int in tests:
		chosen.append(_cases[test])
	var signals: Object = load(CORE + "GdUnitSignals.gd").call(&"instance")
	listen(signals, &"gdunit_event", _on_event)
	var hooks: Object = _project_hooks()
	var session: Object = null
	if hooks != null:
		session = create(CORE + "runners/GdUnitTestSession.gd", [chosen, "user://reports"])
		await hooks.call(&"execute_startup", session)
	report_run_hook()
	await _executor.call(&"run_and_wait", chosen)
	if hooks != null:
		await hooks.call(&"execute_shutdown", session)


func own_draws() -> int:
	return _guid.get(&"draws") if _guid != null else 0


## The hook service without gdUnit4's own report writers, or null when that leaves nothing.
func _project_hooks() -> Object:
	var paths: Dictionary = ProjectSettings.get_setting(HOOKS_SETTING, {})
	if paths.keys().all(func(path: String) -> bool: return path.begins_with(REPORTERS)):
		return null
	var service: Object = load(CORE + "hooks/GdUnitTestSessionHookService.gd").call(&"instance")
	for hook: Object in service.get(&"enigne_hooks"):
		var script: Script = hook.get_script()
		if script.resource_path.begins_with(REPORTERS):
			hook.set_meta(&"enabled", false)
	return service


func _on_event(event: Object) -> void:
	var type: int = event.call(&"type")
	if type == _event_types[&"TESTSUITE_BEFORE"]:
		_is_first_of_suite = true
	elif type == _event_types[&"TESTSUITE_AFTER"]:
		report_suite_hook(_current_test, null)
	elif type == _event_types[&"TESTCASE_BEFORE"]:
		_current_test = _places[event.call(&"guid")]
		if _is_first_of_suite:
			_is_first_of_suite = false
			report_suite_hook(_current_test, _running_suite())
	elif type == _event_types[&"TESTCASE_AFTER"]:
		_report(event)


func _running_suite() -> Object:
	var thread: Object = load(CORE + "thread/GdUnitThreadManager.gd").call(&"get_current_context")
	var context: Object = thread.call(&"get_execution_context")
	return context.get(&"test_suite")


func _report(event: Object) -> void:
	if event.call(&"is_skipped"):
		report_test(_current_test, Result.SKIPPED)
	elif event.call(&"is_success"):
		report_test(_current_test, Result.PASSED)
	else:
		var markup: String = ""
		for report: Object in event.call(&"reports"):
			markup += str(report.call(&"message")) + "\n"
		var message: String = load(CORE + "GdUnitTools.gd").call(&"richtext_normalize", markup)
		report_test(_current_test, Result.FAILED, message)
