extends "keep_script.gd"
## Replaces the keep's files while a tone plays, and records the mix. The test has put the new files in res://later.


func run() -> void:
	await open_keep()
	await listen(1)
	var dry_db := heard("dry_db")
	_replace("keep.design.json", FileAccess.get_file_as_bytes("res://later/keep.design.json"))
	await until(func() -> bool: return absf(heard("dry_db") - dry_db + 6) < 0.1, "the new design applies")
	_replace("keep.bake", FileAccess.get_file_as_bytes("res://acoustics/keep.bake"))
	await level.loaded
	await until(capture.can_get_buffer.bind(capture.get_frames_available() + 20_000), "Godot mixes")

	# The errors that follow are expected, and arrive through the signal.
	Engine.print_error_messages = false
	_replace("keep.design.json", "{\"format\": ".to_utf8_buffer())
	var message: String = await level.load_failed
	print(message)
	_replace("keep.bake", "This is no bake.".to_utf8_buffer())
	message = await level.load_failed
	print(message)
	Engine.print_error_messages = true
	expect_near(heard("dry_db"), dry_db - 6, 0.1, "the level after damaged files")
	var recording := capture.get_buffer(capture.get_frames_available())
	FileAccess.open("res://recording", FileAccess.WRITE).store_buffer(recording.to_byte_array())


func _replace(name: String, bytes: PackedByteArray) -> void:
	FileAccess.open("res://replacement", FileAccess.WRITE).store_buffer(bytes)
	DirAccess.rename_absolute("res://replacement", "res://acoustics/" + name)
