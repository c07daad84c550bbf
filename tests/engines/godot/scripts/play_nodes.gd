extends "keep_script.gd"
## Uses the nodes as a game does, and ends by quitting while a sound plays and a level loads.

const AUDIBLE_DB := -40.0
const SILENT_DB := -70.0

var _finished_count := 0


func run() -> void:
	await open_keep()
	source.finished.connect(func() -> void: _finished_count += 1)
	await _test_settings()
	await _test_channels()
	await _test_pausing()
	await _test_levels()
	await _test_ending()
	await _test_changing_scenes()


func _test_channels() -> void:
	# The two channels cancel in mono.
	source.category = "wide"
	source.stream = tone(LONG_TONE_S, -1)
	source.play()
	await _until_audible(false, "a stream plays in mono")
	source.stereo = true
	source.play()
	await _until_audible(true, "a stream plays in stereo")
	source.category = "default"
	source.stereo = false
	source.stream = tone()
	source.play()


func _test_settings() -> void:
	var dry_db := heard("dry_db")
	source.volume_db = -10
	await until(func() -> bool: return absf(heard("dry_db") - dry_db + 10) < 0.1, "the volume applies")
	source.volume_db = 0
	source.cone_enabled = true
	await until(func() -> bool: return absf(heard("dry_db") - dry_db + 12) < 0.1, "the back of the cone applies")
	source.cone_enabled = false
	source.pitch_scale = 2
	source.volume_db = 12
	await listen(1)
	expect_near(_frequency_hz(await listen(0.2)), 882, 10, "the frequency at twice the pitch")
	source.pitch_scale = 1
	source.volume_db = 0
	var bus := AudioServer.bus_count
	AudioServer.add_bus()
	AudioServer.set_bus_name(bus, "Muted")
	AudioServer.set_bus_mute(bus, true)
	acoustics.bus = &"Muted"
	expect(await settled_db() < SILENT_DB, "the mix goes to the chosen bus")
	acoustics.bus = &"Master"
	acoustics.output = EarshotScene.Output.HEADPHONES
	await acoustics.output_started
	expect(await settled_db() > AUDIBLE_DB, "the sound carries on in headphones")


func _test_pausing() -> void:
	var playback := source.get_stream_playback()
	paused = true
	expect(await settled_db() < SILENT_DB, "a paused game is silent")
	acoustics.process_mode = Node.PROCESS_MODE_ALWAYS
	await listen(0.3)
	var position_s := playback.get_playback_position()
	await listen(0.3)
	expect(playback.get_playback_position() == position_s, "a paused source keeps its place")
	paused = false
	source.reparent(level)
	await until(func() -> bool: return playback.get_playback_position() != position_s, "the source goes on")
	source.reparent(keep)


func _test_levels() -> void:
	var ears: Node3D = keep.get_node("Ears")
	var wet_db := heard("wet_db")
	var far_level: EarshotLevel = level.duplicate()
	far_level.transform = Transform3D(Basis(Vector3.UP, 2), Vector3(200, 5, 0))
	keep.add_child(far_level)
	await far_level.loaded
	ears.position = far_level.transform * ears.position
	source.position = far_level.transform * source.position
	level.enabled = false
	await until(func() -> bool: return not level.is_loaded(), "a disabled level unloads")
	await listen(0.5)
	await until(func() -> bool: return absf(heard("wet_db") - wet_db) < 0.1, "the second level sounds like the first")
	for node: Node3D in [far_level, ears, source]:
		node.position.z += 50
	await listen(0.3)
	expect_near(heard("wet_db"), wet_db, 0.1, "the reverb's level after the level has moved")
	far_level.free()
	await until(func() -> bool: return heard("wet_db") < -100, "a freed level leaves free field")
	await until(acoustics.is_loaded, "the reverbs load")


func _test_ending() -> void:
	source.stop()
	await listen(0.2)
	expect(_finished_count == 0, "stopping is not finishing")

	var randomizer := AudioStreamRandomizer.new()
	randomizer.add_stream(0, tone(0.2))
	source.stream = randomizer
	source.max_polyphony = 2
	source.travel_delay = true
	for count: int in 3:
		source.play()
	await until(func() -> bool: return not source.is_playing(), "the sounds end")
	await frames(1)
	expect(_finished_count == 2, "two of three sounds finish")

	source.stream = tone()
	source.play()
	await _until_audible(true, "the source plays again")
	source.free()
	await _until_audible(false, "a freed source falls silent")


func _test_changing_scenes() -> void:
	var music := EarshotSource.new()
	music.stream = tone()
	music.autoplay = true
	root.add_child(music)
	await until(func() -> bool: return not music.get_heard().is_empty(), "autoplay plays")
	keep.queue_free()
	await open_keep()
	source.stop()
	expect(music.is_playing() and not music.get_heard().is_empty(), "a source outlives its scene")
	keep.add_child(level.duplicate())
	await frames(1)


## Listens until the mix is audible, or until it is silent.
func _until_audible(is_audible: bool, claim: String) -> void:
	for attempt: int in 200:
		var mix_db := level_db(await listen(0.05))
		if mix_db > AUDIBLE_DB if is_audible else mix_db < SILENT_DB:
			return
	expect(false, claim)


func _frequency_hz(sound: PackedVector2Array) -> float:
	var rise_count := 0
	for frame: int in range(1, sound.size()):
		rise_count += int(sound[frame - 1].x < 0 and sound[frame].x >= 0)
	return rise_count * AudioServer.get_mix_rate() / sound.size()
