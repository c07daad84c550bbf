extends "test_script.gd"
## Walks through the sample game, and records Godot's mixer. The argument is a JSON file, which walk_test.cpp writes.

const AudioPacer := preload("audio_pacer.gd")


func run() -> void:
	var walk: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	var church := add_scene("res://church.tscn")
	var acoustics: EarshotScene = church.get_node("Acoustics")
	var sources := _prepare(church, walk)
	var capture := add_capture(30 + PATIENCE_MS / 1000.0)
	var pacer := AudioPacer.new()
	var player := pacer.make_player()
	root.add_child(player)
	# The loading is paced too, so that the walk always starts equally long after the renderer.
	var deadline_ms := Time.get_ticks_msec() + PATIENCE_MS
	pacer.wait_for_block()
	while not acoustics.is_loaded() and Time.get_ticks_msec() < deadline_ms:
		await _run_block(pacer)
	expect(acoustics.is_loaded(), "the sample loads its bake")
	capture.clear_buffer()
	for source: EarshotSource in sources:
		source.play()
	for step: Dictionary in walk["steps"]:
		_place(church, step)
		await _run_block(pacer)
	var path: String = walk["recording"]
	var recording := capture.get_buffer(capture.get_frames_available())
	FileAccess.open(path, FileAccess.WRITE).store_buffer(recording.to_byte_array())
	expect(capture.get_discarded_frames() == 0, "the recording is whole")
	pacer.release_for_good()
	# Godot crashes if it quits while its mixer still holds a playback that has a script.
	var pacer_id := pacer.get_instance_id()
	pacer = null
	player.free()
	await until(func() -> bool: return not is_instance_id_valid(pacer_id), "the mixer lets go of the pacer")


func _run_block(pacer: AudioPacer) -> void:
	await process_frame
	pacer.release_block()
	pacer.wait_for_block()


## Takes over from the player and the sample's own movement. Returns the sources to play.
func _prepare(church: Node3D, walk: Dictionary) -> Array[EarshotSource]:
	var acoustics: EarshotScene = church.get_node("Acoustics")
	acoustics.update_budget_ms = INF
	var for_headphones: bool = walk["headphones"]
	acoustics.output = EarshotScene.Output.HEADPHONES if for_headphones else EarshotScene.Output.SPEAKERS
	church.set_process(false)
	for path: String in ["Player", "Porch/Leaf", "ChapelDoor/Leaf"]:
		church.get_node(path).set_physics_process(false)
	var first: Dictionary = walk["steps"][0]
	_place(church, first)
	var sources: Array[EarshotSource] = []
	sources.assign(["Voice", "Rain", "Route/Flight/Helicopter"].map(church.get_node))
	for source: EarshotSource in sources:
		source.stop()
	var test_sound: String = walk["test_sound"]
	if test_sound.is_empty():
		return sources
	sources[0].stream = AudioStreamWAV.load_from_file(test_sound, {"compress/mode": 0})
	return [sources[0]]


func _place(church: Node3D, step: Dictionary) -> void:
	var player: Node3D = church.get_node("Player")
	var head: Node3D = church.get_node("Player/Head")
	var porch: Node3D = church.get_node("Porch/Leaf")
	var chapel: Node3D = church.get_node("ChapelDoor/Leaf")
	var helicopter: Node3D = church.get_node("Route/Flight/Helicopter")
	var acoustics: EarshotScene = church.get_node("Acoustics")
	player.position = _point(step, "listener") - head.position
	player.rotation_degrees.y = step["yaw_deg"]
	porch.rotation_degrees.y = 90
	chapel.rotation_degrees.y = 90 * step["chapel_openness"]
	helicopter.global_position = _point(step, "helicopter")
	var is_fight: bool = step["fight"]
	if is_fight != acoustics.is_state_on("fight"):
		acoustics.set_state("fight", is_fight)


func _point(step: Dictionary, key: String) -> Vector3:
	var numbers: PackedFloat32Array = step[key]
	return Vector3(numbers[0], numbers[1], numbers[2])
