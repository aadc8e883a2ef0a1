@tool
extends Node
## Waiting and expecting. A failure is an error in the output.

## Far more than anything needs. It turns a hang into a failure, and measures nothing.
var patience_msec: int = 120_000


func wait_for_editor() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	await frames(10)
	await until("the scan ends", func() -> bool: return not files.is_scanning())
	await frames(10)


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func until(what: String, condition: Callable) -> void:
	var deadline: int = Time.get_ticks_msec() + patience_msec
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			push_error("gave up waiting until " + what)
			get_tree().quit(1)
		await frames(1)


func expect(found: Variant, wanted: Variant) -> void:
	if found != wanted:
		push_error("wanted %s, found %s" % [wanted, found])


func expect_in(text: String, part: String) -> void:
	if part not in text:
		push_error("wanted '%s' in '%s'" % [part, text])
