extends Node


func test_autoload_by_uid() -> void:
	assert(Tuning.is_hard)


func test_reads_source_as_text() -> void:
	assert(not FileAccess.get_file_as_string("res://src/as_text.gd").contains("value <="))


func test_builds_a_script() -> void:
	var script: GDScript = GDScript.new()
	script.source_code = FileAccess.get_file_as_string("res://src/template.gd")
	script.reload()
	var built: Object = script.new()
	assert(built.call("total", 2, 3) == 5)


func test_loads_past_the_cache() -> void:
	var script: GDScript = ResourceLoader.load(
		"res://src/uncached.gd", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	var loaded: Object = script.new()
	assert(loaded.call("total", 2, 3) == 5)


func test_writes_under_res() -> void:
	assert(FileAccess.get_file_as_string(Generator.GENERATED).contains("old"))
	assert(not FileAccess.file_exists(Generator.LOG))
	Generator.generate(2, 1)
	assert(FileAccess.get_file_as_string(Generator.GENERATED).contains("new"))


func test_writes_under_user() -> void:
	assert(not DirAccess.dir_exists_absolute(Profile.PATH.get_base_dir()))
	Profile.save(2, 1)
	assert(FileAccess.get_file_as_string(Profile.PATH).contains("is_best=true"))


func test_unseeded_dice() -> void:
	for attempt: int in 50:
		assert(Dice.roll(6) < 6)
	Dice.shuffle([1, 2])
