extends "test_script.gd"
## The base of the scripts that play a tone in the keep, a level of two rooms. The tone is 2 m in front of the listener.

const TONE_FRAMES := 100
const TONE_RATE_HZ := 44_100
## The tone is long and does not loop, because Godot makes a faint click where a WAV stream loops.
const LONG_TONE_S := 120.0

var keep: Node3D
var acoustics: EarshotScene
var level: EarshotLevel
var source: EarshotSource
var capture: AudioEffectCapture


func open_keep() -> void:
	keep = add_scene("res://tests/keep.tscn")
	acoustics = keep.get_node("Acoustics")
	level = keep.get_node("Level")
	source = keep.get_node("Source")
	if capture == null:
		capture = add_capture(120)
	source.stream = tone()
	source.play()
	await until(func() -> bool: return acoustics.is_loaded() and not source.get_heard().is_empty(), "the keep loads")


## Returns a sine of 441 Hz in the left channel, and [param right] times that in the right channel.
func tone(length_s := LONG_TONE_S, right := 1.0) -> AudioStreamWAV:
	var period := StreamPeerBuffer.new()
	for frame: int in TONE_FRAMES:
		var sample := 30_000 * sin(TAU * frame / TONE_FRAMES)
		period.put_16(roundi(sample))
		period.put_16(roundi(right * sample))
	var samples := PackedByteArray()
	for count: int in roundi(length_s * TONE_RATE_HZ / TONE_FRAMES):
		samples.append_array(period.data_array)
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.stereo = true
	stream.mix_rate = TONE_RATE_HZ
	stream.data = samples
	return stream


## Lets Godot mix this much sound, and returns it.
func listen(length_s: float) -> PackedVector2Array:
	var count := roundi(length_s * AudioServer.get_mix_rate())
	await frames(2)
	capture.clear_buffer()
	await until(capture.can_get_buffer.bind(count), "Godot mixes")
	return capture.get_buffer(count)


func level_db(sound: PackedVector2Array) -> float:
	var energy := 1e-20
	for frame: Vector2 in sound:
		energy += frame.length_squared()
	return linear_to_db(sqrt(energy / sound.size()))


## Returns the level of the mix after a change has had time to arrive.
func settled_db() -> float:
	await listen(0.3)
	return level_db(await listen(0.1))


func heard(key: String) -> float:
	return source.get_heard()[key]
