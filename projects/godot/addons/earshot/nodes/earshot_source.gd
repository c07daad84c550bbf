@tool
class_name EarshotSource
extends Node3D
## Plays any [AudioStream] through the level's acoustics, in place of an [AudioStreamPlayer3D].
##
## A sound that is started while the [EarshotScene] is still loading waits for it. A source pauses while it is outside
## the tree or cannot process.

## A sound has played to its end. Stopping a sound does not emit this signal.
signal finished

const DesignNames := preload("../runtime/design_names.gd")
const Report := preload("../runtime/report.gd")

## The group of the sources that have something to play. Only these take an emitter and time in the update.
const PLAYING := &"earshot_playing_sources"

## Changing the stream stops the source.
@export var stream: AudioStream:
	set(value):
		stop()
		stream = value
		update_configuration_warnings()
## At 0 dB, the stream's own level is the level at 1 m.
@export_range(-80, 24, 0.1, "suffix:dB") var volume_db := 0.0
@export_range(0.01, 4, 0.01) var pitch_scale := 1.0:
	set(value):
		pitch_scale = clampf(value, 0.01, 16.0)
@export var autoplay := false
@export var stream_paused := false
## The most sounds that the source plays at once. One more stops the oldest.
@export_range(1, 32) var max_polyphony := 1
## The category in the design that says how this sound responds to the acoustics.
@export var category := "default":
	set(value):
		category = value
		update_configuration_warnings()
## Keeps the stream's two channels apart, as widely as the category's spread says. It applies from the next sound.
@export var stereo := false
## Delays the sound by its travel time, which also gives a Doppler shift. It applies from the next sound.
@export var travel_delay := false

@export_group("Cone", "cone_")
## Makes the direct sound quieter and duller away from the node's -Z.
@export_custom(PROPERTY_HINT_GROUP_ENABLE, "") var cone_enabled := false
## The full angle within which the sound is unchanged.
@export_range(0, 360, 1, "degrees") var cone_inner_deg := 90.0
## The full angle outside which the outer gain and cutoff apply fully. It counts as at least the inner angle.
@export_range(1, 360, 1, "degrees") var cone_outer_deg := 270.0
@export_range(-80, 0, 0.1, "suffix:dB") var cone_outer_db := -12.0
@export_range(100, 20000, 1, "exp", "suffix:Hz") var cone_outer_lowpass_hz := 4000.0

var _voices: Array[Voice] = []
var _scene: EarshotNativeScene
var _renderer: EarshotNativeRenderer
var _emitter := 0
var _sent_settings: Array = []


class Voice:
	var playback: AudioStreamPlayback
	## This is 0 until the renderer has been given the playback.
	var handle := 0


func play(from_position_s := 0.0) -> void:
	if stream == null or Engine.is_editor_hint():
		return
	if EarshotScene.current == null:
		push_warning("Earshot: The source \"%s\" stays silent until an EarshotScene is in the tree." % name)
	var voice := Voice.new()
	voice.playback = stream.instantiate_playback()
	if voice.playback == null:
		return
	voice.playback.start(from_position_s)
	_voices.append(voice)
	while _voices.size() > maxi(max_polyphony, 1):
		var oldest: Voice = _voices.pop_front()
		if oldest.handle != 0:
			_renderer.stop(oldest.handle)
	add_to_group(PLAYING)


## Fades out all of the source's sounds over 20 ms. Their reverb rings on.
func stop() -> void:
	_voices.clear()
	_remove_emitter()
	if is_in_group(PLAYING):
		remove_from_group(PLAYING)


func is_playing() -> bool:
	return not _voices.is_empty()


## Returns the playback of the latest sound, for example to fill an [AudioStreamGenerator], or null if none plays.
func get_stream_playback() -> AudioStreamPlayback:
	return null if _voices.is_empty() else _voices[-1].playback


## Returns how the listener hears the source, or an empty dictionary if the source does not play or has no result yet.
## The keys are status, direction, distance_m, path_m, occlusion_db, door_loss_db, dry_db, wet_db, decay_s and
## outdoorness. They mean the same as in Earshot's C API.
func get_heard() -> Dictionary:
	return {} if _emitter == 0 else _scene.heard(_emitter)


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		add_to_group(DesignNames.USERS)


func _ready() -> void:
	if autoplay:
		play()


func _exit_tree() -> void:
	for voice: Voice in _voices:
		if voice.handle != 0:
			_renderer.steer(voice.handle, pitch_scale, true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_remove_emitter()


## Passes the source's pose, settings and new sounds to the library. The EarshotScene calls this before each update.
func _follow(scene: EarshotNativeScene, renderer: EarshotNativeRenderer) -> void:
	if renderer != _renderer:
		# The playbacks carry on where they were, in the new renderer.
		_remove_emitter()
		_scene = scene
		_renderer = renderer
	if not _send_emitter():
		Report.outcome(false, str(get_path()))
		stop()
		return
	for voice: Voice in _voices.duplicate():
		if voice.handle == 0:
			voice.handle = renderer.play(_emitter, voice.playback, stereo, travel_delay)
			Report.outcome(voice.handle != 0, str(get_path()))
		if renderer.is_playing(voice.handle):
			renderer.steer(voice.handle, pitch_scale, stream_paused or not can_process())
		else:
			_voices.erase(voice)
			# The signal is deferred because a handler may change the tree, while the EarshotScene is going through it.
			finished.emit.call_deferred()
	if _voices.is_empty():
		stop()


func _send_emitter() -> bool:
	if _emitter == 0:
		_emitter = _scene.add_emitter(global_position)
	if _emitter == 0 or not _scene.move_emitter(_emitter, global_position, -global_basis.z):
		return false
	var outer_deg := maxf(cone_outer_deg, cone_inner_deg) if cone_enabled else 0.0
	var inner_deg := cone_inner_deg if cone_enabled else 0.0
	var settings := [_emitter, name, category, volume_db, inner_deg, outer_deg, cone_outer_db, cone_outer_lowpass_hz]
	if settings == _sent_settings:
		return true
	_sent_settings = settings
	return _scene.configure_emitter.callv(settings)


func _remove_emitter() -> void:
	if _emitter != 0:
		_scene.remove_emitter(_emitter)
	_emitter = 0
	_sent_settings = []
	_scene = null
	_renderer = null
	for voice: Voice in _voices:
		voice.handle = 0


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "category":
		DesignNames.offer(DesignNames.Kind.CATEGORIES, property)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if stream == null:
		warnings.append("The source has no stream to play.")
	if category not in ["", "default"] and DesignNames.lacks(DesignNames.Kind.CATEGORIES, category):
		warnings.append("The design has no category \"%s\", so the source plays as \"default\"." % category)
	return warnings
