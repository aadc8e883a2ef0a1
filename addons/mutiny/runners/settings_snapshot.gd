extends RefCounted
## Saves and restores the project settings around a gdUnit4 test. gdUnit4's own lists them all each
## time, which takes longer than most tests; this follows their changes.

static var _current: Dictionary = {}
## The names of the settings that can also change in place.
static var _collections: Dictionary = {}

var _saved: Dictionary = {}


static func start() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		_read(str(property["name"]))
	var _connected: int = ProjectSettings.settings_changed.connect(_catch_up)


func save() -> void:
	_catch_up()
	_saved = _current.duplicate()
	for setting: String in _collections:
		var collection: Variant = _saved[setting]
		@warning_ignore("unsafe_method_access")
		_saved[setting] = collection.duplicate()


func restore() -> void:
	_catch_up()
	if _saved != _current:
		for setting: String in _saved:
			if _current.has(setting) and _current[setting] != _saved[setting]:
				ProjectSettings.set_setting(setting, _saved[setting])
	_saved = {}


static func _catch_up() -> void:
	for setting: String in ProjectSettings.call(&"get_changed_settings"):
		_read(setting)


static func _read(setting: String) -> void:
	var _erased: bool = _collections.erase(setting)
	if not ProjectSettings.has_setting(setting):
		_erased = _current.erase(setting)
		return
	_current[setting] = ProjectSettings.get_setting(setting)
	if _current[setting] is Array or _current[setting] is Dictionary:
		_collections[setting] = true
