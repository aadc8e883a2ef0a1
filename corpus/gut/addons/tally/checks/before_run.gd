extends GutHookScript


func run() -> void:
	Engine.set_meta("from_the_hook", Setup.for_the_run(2, 3))
