extends Node
## What Mutiny needs of a test framework: list the tests, run some, report each result.
## As it stands it has no tests, which suits a child that only compiles.

enum Result { PASSED, FAILED, SKIPPED }

## The library's MutinyWorker.
var link: Object


## Compiles the framework. Runs before the autoloads, and must load no script of the project.
func prepare() -> void:
	pass


## The file and the name of each test in these scripts, in the order that they run.
func list(_suites: PackedStringArray) -> Array[PackedStringArray]:
	return []


## Does once what the framework would do again in each fork that runs these scripts.
func settle(_suites: PackedStringArray) -> void:
	pass


## Runs the tests at these places in the list, which ascend. May await.
func run(_tests: PackedInt32Array) -> void:
	pass


## How many random numbers the framework has drawn for itself since it was prepared.
func own_draws() -> int:
	return 0


## What ran since the last report was a hook for the whole run.
func report_run_hook() -> void:
	link.call(&"run_hook_ended")


## What ran since the last report was set-up or tear-down for the file of this test.
func report_suite_hook(test: int, suite: Object) -> void:
	link.call(&"suite_hook_ended", test, suite)


func report_test(test: int, result: Result, message: String = "") -> void:
	link.call(&"test_ended", test, result, message)


func create(path: String, arguments: Array = []) -> Object:
	return load(path).callv(&"new", arguments)


func listen(source: Object, signal_name: StringName, listener: Callable) -> void:
	var _connected: Error = source.connect(signal_name, listener)
