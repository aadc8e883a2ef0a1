@tool
extends "user.gd"
## Each public function is one session in the editor, on tests/projects/door.

const DOOR: String = "src/door.gd"
const TEST: String = "test/test_door.gd"
const SURVIVOR: String = ">=  →  >"
const SURVIVED_LINE: int = 9
const UNCOVERED_LINE: int = 13
const KILLED_LINE: int = 5


func running_and_browsing() -> void:
	expect_in(text_of("Emptiness"), "Press Run")
	await run()
	expect(text_of("Score"), "33.3%")
	expect(row_texts(), ["door.gd", "fits", SURVIVOR, "is_ajar", "<  →  <="])
	expect_in(prose("Notices"), "test_that_fails")

	await click_row(SURVIVOR)
	expect(caret(), "src/door.gd:9")
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE])
	expect(icon_on(SURVIVED_LINE) == icon_on(UNCOVERED_LINE), false)
	expect(ids_on(SURVIVED_LINE), PackedStringArray([rows()[2].get_metadata(0)]))
	expect_in(prose("Details"), "+\u00a0return width > size  # [b]not bold[/b]")
	expect_in(prose("Details"), "test_a_small_thing_fits")

	await press_shift_alt(KEY_J)
	expect(caret(), "src/door.gd:13")
	expect_in(prose("Details"), "No test runs return")
	code().gutter_clicked.emit(SURVIVED_LINE - 1, gutter())
	await frames(3)
	expect_in(prose("Details"), "Survived")
	await run("RunAgain")
	expect(text_of("Score"), "33.3%")

	toggle("Show Killed Lines")
	await until_marked([KILLED_LINE, SURVIVED_LINE, UNCOVERED_LINE])
	button("Killed").button_pressed = true
	filter("IS_SHUT")
	await frames(3)
	expect(row_texts(), ["door.gd", "is_shut", "==  →  !="])

	var link: String = JSON.stringify({"file": TEST, "name": "test_a_small_thing_fits"})
	part("Details").emit_signal(&"meta_clicked", link)
	await frames(3)
	expect(caret(), "test/test_door.gd:10")


func ranking_and_explaining() -> void:
	await _open_door()
	button("ByRank").button_pressed = true
	await frames(3)
	expect(row_texts(), ["1. fits · door.gd", SURVIVOR, "2. is_ajar · door.gd", "<  →  <="])
	await click_row("1. fits · door.gd")
	expect(caret(), "src/door.gd:9")
	expect_in(prose("Details"), "Start Call fits() where width is exactly size.")
	press("Test")
	expect(part("TestDialog").get(&"visible"), true)
	expect_in(text_of("Skeleton"), "subject.fits(size")
	part("TestDialog").call(&"hide")

	filter("ajar")
	await frames(3)
	expect(row_texts(), ["2. is_ajar · door.gd", "<  →  <="])
	filter("shut")
	button("Killed").button_pressed = true
	await frames(3)
	await click_row("==  →  !=")
	expect(button("Test").disabled, true)


func suggesting() -> void:
	await open(DOOR)
	code().set_caret_line(SURVIVED_LINE - 1)
	choose_scope("Function at Caret")
	press("Suggest")
	await until("it refuses", func() -> bool: return "No model's address" in prose("Notices"))

	var settings: EditorSettings = EditorInterface.get_editor_settings()
	settings.set("mutiny/suggestions/model_url", FileAccess.get_file_as_string("res://.godot/url"))
	settings.set("mutiny/suggestions/api_key", "key-of-the-editor")
	await run("Suggest")
	expect_in(prose("Notices"), "asked for 20, got 1, kept 1")
	await run()
	await until_marked([SURVIVED_LINE])
	var fresh: Texture2D = icon_on(SURVIVED_LINE)
	code().insert_text("# One\n", 1, 0)
	await until_marked([SURVIVED_LINE + 1])
	await frames(30)
	expect(icon_on(SURVIVED_LINE + 1), fresh)
	code().undo()


func editing() -> void:
	await _open_door()
	var fresh: Texture2D = icon_on(SURVIVED_LINE)
	var other: Texture2D = icon_on(UNCOVERED_LINE)
	code().set_line_as_breakpoint(SURVIVED_LINE - 1, true)
	code().insert_text("# One\n# Two\n", 1, 0)
	await until_marked([SURVIVED_LINE + 2, UNCOVERED_LINE + 2])
	code().undo()
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE])
	expect(code().get_breakpointed_lines(), PackedInt32Array([SURVIVED_LINE - 1]))

	code().insert_text("\tprint(size)\n", SURVIVED_LINE - 1, 0)
	await until(
		"it is stale", func() -> bool: return icon_on(SURVIVED_LINE + 1) not in [null, fresh]
	)
	expect(icon_on(UNCOVERED_LINE + 1), other)
	code().set_caret_line(SURVIVED_LINE)
	code().move_lines_up()
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE + 1])
	code().undo()
	code().undo()
	await until("it is fresh again", func() -> bool: return icon_on(SURVIVED_LINE) == fresh)
	await EditorInterface.get_script_editor().get_current_editor().edited_script_changed
	await frames(3)
	expect([is_tinted(KILLED_LINE), is_tinted(SURVIVED_LINE)], [false, true])


func ignoring() -> void:
	await _open_door()
	var before: String = code().text
	await click_row("<  →  <=")
	press("Ignore")
	part("IgnoreReason").set(&"text", "no one can tell")
	var dialog: ConfirmationDialog = part("IgnoreDialog")
	dialog.get_ok_button().pressed.emit()
	await until_marked([SURVIVED_LINE])
	expect_in(
		code().get_line(UNCOVERED_LINE - 1), '"🚪"  # mutiny: ignore[comparison] no one can tell'
	)
	expect(text_of("Score"), "50.0%")
	code().undo()
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE])
	expect(code().text, before)


## The test has committed the project, and stands in for the browser.
func accepting_and_reporting() -> void:
	await _open_door()
	await click_row(SURVIVOR)
	press("Accept")
	part("AcceptReason").set(&"text", "doors are never that tight")
	var dialog: ConfirmationDialog = part("AcceptDialog")
	dialog.get_ok_button().pressed.emit()
	await until("the card says so", func() -> bool: return "Accepted: doors" in prose("Details"))
	expect(text_of("Score"), "33.3%")
	toggle("Open Report")
	await until("it opens", func() -> bool: return FileAccess.file_exists(".godot/opened"))

	choose_scope("Changed Since Last Commit")
	code().text += "\n\nfunc is_wide(width: int) -> bool:\n\treturn width != 0\n"
	await run()
	expect_in(str(row_texts()), "is_wide")


func running_on_save() -> void:
	await _open_door()
	toggle("Run on Save")
	await open(TEST)
	code().text += "\n\nfunc test_a_tight_fit() -> void:\n\tassert(Door.new().fits(2, 2))\n"
	save()
	await open(DOOR)
	await until_marked([UNCOVERED_LINE])

	code().set_line(KILLED_LINE - 1, "\treturn angle <= 0 and angle > -360")
	save()
	await until_marked([KILLED_LINE, UNCOVERED_LINE])
	await until("the run ends", func() -> bool: return not is_running())
	expect(text_of("Score"), "50.0%")


func scopes_and_problems() -> void:
	choose_scope("Function at Caret")
	await open(DOOR)
	press("Run")
	await frames(3)
	expect_in(prose("Notices"), "Put the caret inside a function")

	code().set_line(SURVIVED_LINE - 1, "\treturn size <= width")
	code().set_caret_line(SURVIVED_LINE - 1)
	await run()
	expect(row_texts(), ["door.gd", "fits", "<=  →  <"])
	expect(FileAccess.get_file_as_string(DOOR), code().text)

	choose_scope("Selected Files")
	EditorInterface.select_file("res://" + DOOR)
	await run()
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE])

	FileAccess.open("mutiny.toml", FileAccess.WRITE).store_string("job = 1")
	press("Run")
	await until("the cure shows", func() -> bool: return "`jobs`" in prose("Notices"))


func judging_with_kept_workers() -> void:
	await run()
	expect(text_of("Score"), "33.3%")
	await click_row(SURVIVOR)
	await run("RunAgain")
	expect(text_of("Score"), "33.3%")
	var strict: String = "\nfunc test_exact() -> void:\n\tassert(Door.new().fits(2, 2))\n"
	var text: String = FileAccess.get_file_as_string(TEST) + strict
	FileAccess.open(TEST, FileAccess.WRITE).store_string(text)
	await run()
	expect(text_of("Score"), "66.7%")
	DirAccess.rename_absolute(".godot/mutiny", ".godot/cleaned")
	await run()
	expect(text_of("Score"), "66.7%")


func showing_saved_results() -> void:
	await _open_door()
	expect(text_of("Score"), "33.3%")

	var dark: Color = code().get_line_background_color(SURVIVED_LINE - 1)
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	settings.set_setting("interface/theme/color_preset", "Light")
	settings.set_setting("interface/theme/preset", "Light")
	get_tree().root.propagate_notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)
	await until(
		"the tint follows the theme",
		func() -> bool:
			return (
				is_tinted(SURVIVED_LINE)
				and code().get_line_background_color(SURVIVED_LINE - 1) != dark
			)
	)
	await until("the tree is rebuilt", func() -> bool: return SURVIVOR in row_texts())


## The test runs the command line once it sees the file.
func noticing_the_command_line() -> void:
	await open(DOOR)
	expect(marked_lines(), [])
	FileAccess.open(".godot/waiting", FileAccess.WRITE).close()
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE])


func cancelling() -> void:
	await _start_endless_run()
	press("Cancel")
	await until("the run ends", func() -> bool: return not is_running())
	await frames(10)
	expect_in(prose("Notices"), "Cancelled")
	expect_in(text_of("Caption"), "still to judge")
	expect(SURVIVOR in row_texts(), true)


func disabling_and_enabling() -> void:
	await open("src/tiny.gd")
	await _start_endless_run()
	await open(DOOR)
	await until("there is a marker", func() -> bool: return SURVIVED_LINE in marked_lines())
	EditorInterface.set_plugin_enabled("mutiny", false)
	await frames(3)
	expect([dock() == null, gutter(), is_tinted(SURVIVED_LINE)], [true, -1, false])

	EditorInterface.set_plugin_enabled("mutiny", true)
	await until("the marker is back", func() -> bool: return SURVIVED_LINE in marked_lines())
	expect(is_running(), false)
	FileAccess.open(".godot/waiting", FileAccess.WRITE).close()
	await until(
		"the test has looked", func() -> bool: return not FileAccess.file_exists(".godot/waiting")
	)


func quitting_in_mid_run() -> void:
	await open(DOOR)
	await _start_endless_run()
	expect(is_running(), true)


func lacking_the_library() -> void:
	expect(dock(), null)


func _open_door() -> void:
	await open(DOOR)
	await until_marked([SURVIVED_LINE, UNCOVERED_LINE])


## The project has a mutant that hangs, and no time limit to speak of.
func _start_endless_run() -> void:
	press("Run")
	await until("a verdict arrives", func() -> bool: return SURVIVOR in row_texts())
