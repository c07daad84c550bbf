@tool
extends AudioStreamPlayer
## Plays Earshot's renderer in Godot's mixer. It opens the renderer and loads the reverbs on a worker thread.

const Job := preload("job.gd")
const Report := preload("report.gd")

## How long to wait for an audio thread that may not be running.
const LAST_MIX_TIMEOUT_MS := 2000

## The renderer that is playing, or null until one has been opened.
var renderer: EarshotNativeRenderer

var _data_paths: PackedStringArray
var _new_data_paths: PackedStringArray
## The values of for_headphones and has_limiter with which a renderer was opened last.
var _wanted: Array[bool] = []
var _job: Job
var _loading: Loading


## The work of one job. Only the worker touches it until the job is done.
class Loading:
	var scene: EarshotNativeScene
	var data_paths: PackedStringArray
	var for_headphones: bool
	var has_limiter: bool
	var rate_hz := int(AudioServer.get_mix_rate())
	## A job that is given a renderer loads only the reverbs.
	var renderer: EarshotNativeRenderer

	func run() -> void:
		if renderer == null and not _open():
			renderer = null
			return
		for path: String in data_paths:
			Report.outcome(renderer.load_reverbs(FileAccess.get_file_as_bytes(path)), path)
		if renderer.needs_reverbs():
			Report.outcome(renderer.load_reverbs(PackedByteArray()), "The reverbs")

	func _open() -> bool:
		renderer = EarshotNativeRenderer.new()
		while not data_paths.is_empty():
			var path := data_paths[0]
			data_paths.remove_at(0)
			var data := FileAccess.get_file_as_bytes(path)
			if Report.outcome(renderer.open(scene, for_headphones, rate_hz, has_limiter, data), path):
				return true
		if for_headphones:
			push_warning("Earshot: Headphones need a level's render data, so the sound is mixed for speakers.")
		return Report.outcome(renderer.open(scene, false, rate_hz, has_limiter, PackedByteArray()), "The renderer")


func _init() -> void:
	playback_type = AudioServer.PLAYBACK_TYPE_STREAM


## Takes note of a file of render data that is new or has changed.
func add_render_data(path: String) -> void:
	# A renderer takes its filters for headphones only when it is opened.
	if _data_paths.is_empty() and not _wanted.is_empty() and _wanted[0]:
		_wanted = []
	if not _data_paths.has(path):
		_data_paths.append(path)
	_new_data_paths.append(path)


func is_busy() -> bool:
	return _job != null


## Starts or finishes loading as needed. Returns true if a new renderer has just started to play.
func follow(scene: EarshotNativeScene, for_headphones: bool, has_limiter: bool) -> bool:
	if _job != null:
		return _job.is_done() and _finish()
	var wanted: Array[bool] = [for_headphones, has_limiter]
	var must_open := wanted != _wanted
	if not must_open and (renderer == null or (_new_data_paths.is_empty() and not renderer.needs_reverbs())):
		return false
	_loading = Loading.new()
	_loading.scene = scene
	_loading.data_paths = (_data_paths if must_open else _new_data_paths).duplicate()
	_loading.for_headphones = for_headphones
	_loading.has_limiter = has_limiter
	_loading.renderer = null if must_open else renderer
	_wanted = wanted
	_new_data_paths.clear()
	_job = Job.new(_loading.run)
	return false


func close() -> void:
	if _job != null:
		_job.finish()
		_job = null
		_loading = null
	_close_renderer()


func _finish() -> bool:
	_job.finish()
	_job = null
	var loaded := _loading.renderer
	_loading = null
	if loaded == null or loaded == renderer:
		return false
	_close_renderer()
	renderer = loaded
	stream = loaded
	play()
	return true


## Godot mixes a stopped player once more, to fade it out, and only then lets go of it. Waiting for that mix avoids a
## click, and a leak when the game quits.
func _close_renderer() -> void:
	if renderer == null:
		return
	AudioServer.lock()
	stop()
	var frames_before := renderer.mixed_frames()
	AudioServer.unlock()
	var deadline_ms := Time.get_ticks_msec() + LAST_MIX_TIMEOUT_MS
	while renderer.mixed_frames() == frames_before and Time.get_ticks_msec() < deadline_ms:
		OS.delay_msec(1)
	AudioServer.lock()
	renderer.close()
	AudioServer.unlock()
	renderer = null
	stream = null
