extends "test_script.gd"
## Plays the sample, which has no bake, with the keyboard.


func run() -> void:
	var church := add_scene("res://church.tscn")
	var acoustics: EarshotScene = church.get_node("Acoustics")
	var notice: Label = church.get_node("Notice")
	var player: Node3D = church.get_node("Player")
	var porch: EarshotDoor = church.get_node("Porch")
	var clap: EarshotSource = church.get_node("Player/Head/Clap")
	await until(func() -> bool: return porch.openness > 0.99, "the porch swings open")
	expect(notice.text.contains("earshot-cli bake"), "the notice says how to bake")

	_set_key(KEY_W, true)
	await until(func() -> bool: return player.position.z < -1, "W walks through the porch")
	_set_key(KEY_W, false)
	expect_near(player.position.y, 0, 0.1, "the height of the player's feet")
	await _press(KEY_E)
	await until(func() -> bool: return porch.openness < 0.01, "E shuts the porch")
	await _press(KEY_C)
	expect(clap.is_playing(), "C claps")
	await _press(KEY_G)
	await until(func() -> bool: return acoustics.find_children("*", "Label3D", true, false).size() >= 3,
			"G labels the arrivals")


func _set_key(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _press(key: Key) -> void:
	_set_key(key, true)
	_set_key(key, false)
	await frames(1)
