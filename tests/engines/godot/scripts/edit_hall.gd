extends "test_script.gd"
## Works on the baked hall in the real editor: chooses the bake, reads the inspector, and presses the button again.


func run() -> void:
	root.size = Vector2i(1280, 720)
	var files := EditorInterface.get_resource_filesystem()
	await until(func() -> bool: return not files.is_scanning() and _button() != null, "the editor starts")
	EditorInterface.open_scene_from_path("res://levels/hall.tscn")
	await until(func() -> bool: return EditorInterface.get_edited_scene_root() != null, "the scene opens")
	var hall := EditorInterface.get_edited_scene_root()
	var level: EarshotLevel = hall.get_node("Level")
	var bell: EarshotSource = hall.get_node("Bell")
	var gate: EarshotDoor = hall.get_node("Gate")
	var acoustics := EarshotScene.new()
	hall.add_child(acoustics)

	expect(level._get_configuration_warnings()[0].contains("no bake"), "a level without a bake warns")
	level.bake = load("res://levels/acoustics/hall.bake")
	expect(level.design != null and level.render_data != null, "the bake brings the files beside it")
	await until(level.is_loaded, "the editor loads the level")
	expect(level._get_configuration_warnings().is_empty(), "a whole level does not warn")
	expect(_choices(bell, "category").has("bells"), "categories are offered")
	expect(_choices(gate, "door_name") == PackedStringArray(["Gate"]), "doors are offered")
	expect(_choices(acoustics, "game_states/alarm").size() == 1, "states are offered")
	bell.category = "bels"
	expect("".join(bell._get_configuration_warnings()).contains("\"bels\""), "an unknown category warns")
	expect(gate._get_configuration_warnings().is_empty(), "a known door does not warn")

	gate.position.z = 1
	bell.position.y = 2.5
	_button().pressed.emit()


func _button() -> Button:
	for button: Button in root.find_children("*", "Button", true, false):
		if button.text == "Write Earshot Project":
			return button
	return null


## Returns the choices that the inspector offers, or nothing if the node lacks the property.
func _choices(node: Node, name: String) -> PackedStringArray:
	for property: Dictionary in node.get_property_list():
		if property["name"] == name:
			return str(property["hint_string"]).split(",")
	return []
