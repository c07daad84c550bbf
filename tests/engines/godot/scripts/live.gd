extends "test_script.gd"
## Plays noise in the sample with the live link on, until the test makes the file "stop". The file "heard.json" has the
## link's port, and the level of the latest second of Godot's mix.


func run() -> void:
	var church := add_scene("res://church.tscn")
	var acoustics: EarshotScene = church.get_node("Acoustics")
	var player: Node3D = church.get_node("Player")
	var voice: EarshotSource = church.get_node("Voice")
	for path: String in ["Rain", "Route/Flight/Helicopter"]:
		var other: EarshotSource = church.get_node(path)
		other.stop()
	player.set_physics_process(false)
	player.position = Vector3(-7.5, 0, -4.5)
	voice.stream = _noise()
	voice.play()
	acoustics.live_link_port = 0
	acoustics.live_link_enabled = true
	await until(acoustics.is_loaded, "the sample loads its bake")
	expect(acoustics.start_capture("res://game.capture"), "the game records a capture")
	var capture := add_capture(30)
	var second := roundi(AudioServer.get_mix_rate())
	var seconds := 0
	while not FileAccess.file_exists("res://stop"):
		await until(capture.can_get_buffer.bind(second), "Godot mixes")
		var energy := 1e-20
		for frame: Vector2 in capture.get_buffer(second):
			energy += frame.length_squared() / second
		seconds += 1
		var heard := {"port": acoustics.get_live_link_port(), "seconds": seconds, "db": linear_to_db(sqrt(energy))}
		FileAccess.open("res://heard.new", FileAccess.WRITE).store_string(JSON.stringify(heard))
		DirAccess.rename_absolute("res://heard.new", "res://heard.json")
	acoustics.live_link_enabled = false
	await frames(2)
	expect(acoustics.get_live_link_port() == 0, "the link closes")


func _noise() -> AudioStreamWAV:
	var samples := StreamPeerBuffer.new()
	seed(1)
	for frame: int in 100_000:
		samples.put_16(randi_range(-2000, 2000))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.data = samples.data_array
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	stream.loop_end = 100_000
	return stream
