extends "test_script.gd"
## Makes GDScript's warnings errors in the project's settings, also for add-ons.

const PREFIX := "debug/gdscript/warnings/"
const ERROR := 2
## A variable that is declared with := has a static type, and Godot's own functions return results that nobody needs,
## as Array.append() and Signal.connect() do.
const ALLOWED: Array[String] = ["inferred_declaration", "return_value_discarded"]


func run() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		var name: String = setting["name"]
		if name.begins_with(PREFIX) and setting["type"] == TYPE_INT and name.trim_prefix(PREFIX) not in ALLOWED:
			ProjectSettings.set_setting(name, ERROR)
	ProjectSettings.set_setting(PREFIX + "directory_rules", {})
	expect(ProjectSettings.save() == OK, "the settings are saved")
