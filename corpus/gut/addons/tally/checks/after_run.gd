extends GutHookScript


func run() -> void:
	Engine.remove_meta("from_the_hook")
