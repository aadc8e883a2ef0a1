extends RefCounted
## Spares gdUnit4 work that it repeats for each start, test or suite. Each saving applies only to
## the versions that hold the code which it knows.

@warning_ignore("inferred_declaration") const Adjustment := preload("adjustment.gd")
const CORE: String = "res://addons/gdUnit4/src/core/"
const SNAPSHOT: String = CORE + "execution/GdUnitProjectSettingsSnapshot.gd"
## Of the text that settings_snapshot.gd does the same as.
const SNAPSHOT_MD5: String = "dbba38ef974fe7a4ab78a367515e8ca0"
const ASSERTIONS: String = "res://addons/gdUnit4/src/asserts/GdUnitAssertions.gd"
const RESOLVER: String = CORE + "parameters/GdInlineParameterSetResolver.gd"
const DESCRIBED: String = """static var describe: Callable
func _described(script: GDScript, names: PackedStringArray) -> Array[GdFunctionDescriptor]:
	return describe.call(_script_parser, script, names)"""

static var _scanner: GDScript
## By suite: a hash of its methods, which a reload can change, and gdUnit4's descriptors of them.
static var _known: Dictionary = {}


static func replace_settings_snapshot() -> void:
	var is_known: bool = Adjustment.text_of(SNAPSHOT).replace("\r", "").md5_text() == SNAPSHOT_MD5
	if is_known and ProjectSettings.has_method(&"get_changed_settings"):
		var script: GDScript = load(SNAPSHOT)
		script.source_code = 'extends "res://addons/mutiny/runners/settings_snapshot.gd"'
		var _reloaded: Error = script.reload()
		script.call(&"start")


## gdUnit4 compiles all fifteen as it starts, where most tests use two or three.
static func compile_asserts_on_use() -> void:
	var _assertions: GDScript = Adjustment.make(ASSERTIONS, "func _init(", "func _load_all(", "")


## gdUnit4 parses a suite's text, in GDScript, each time that it runs the suite.
static func describe_ahead(suites: PackedStringArray) -> void:
	if _scanner == null:
		var path: String = CORE + "GdUnitTestSuiteScanner.gd"
		var piece: String = "_script_parser.get_function_descriptors("
		_scanner = Adjustment.make(path, piece, "_described(", DESCRIBED)
	if _scanner == null:
		return
	_scanner.set(&"describe", _describe)
	var parser: Object = load(CORE + "parse/GdScriptParser.gd").call(&"new")
	for path: String in suites:
		if _known.has(path) or not ResourceLoader.has_cached(path):
			continue
		var suite: GDScript = load(path)
		var methods: Array[Dictionary] = suite.get_script_method_list()
		var names: Array = ["before"] + methods.map(_name_of).filter(_is_test)
		_known[path] = [methods.hash(), _parse(parser, suite, PackedStringArray(names))]


static func list_native_classes() -> void:
	if ResourceLoader.has_cached(RESOLVER):
		var resolver: Resource = load(RESOLVER)
		if resolver.has_method(&"_get_native_class_mapping"):
			resolver.call(&"_get_native_class_mapping")


static func _describe(parser: Object, suite: GDScript, names: PackedStringArray) -> Array:
	var known: Array = _known.get(suite.resource_path, [null])
	if known[0] != suite.get_script_method_list().hash():
		return _parse(parser, suite, names)
	var descriptors: Array = known[1]
	return descriptors.filter(func(one: Object) -> bool: return one.call(&"name") in names)


static func _parse(parser: Object, suite: GDScript, names: PackedStringArray) -> Array:
	return parser.call(&"get_function_descriptors", suite, names)


static func _name_of(method: Dictionary) -> String:
	return method["name"]


static func _is_test(method_name: String) -> bool:
	return method_name.begins_with("test_")
