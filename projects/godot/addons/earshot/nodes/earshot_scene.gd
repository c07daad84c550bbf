@tool
class_name EarshotScene
extends Node
## Updates the acoustics once a frame, and plays all [EarshotSource] nodes on one of Godot's audio buses.
##
## A running game needs one, anywhere in the tree. It finds the levels, doors, sources and listener by itself. If there
## are two, the second takes over when the first leaves the tree.

## The sound has started, or has started again after a change of [member output] or [member limiter].
signal output_started

enum Output { SPEAKERS, HEADPHONES }

const ArrivalView := preload("../runtime/arrival_view.gd")
const AudioOutput := preload("../runtime/audio_output.gd")
const DesignNames := preload("../runtime/design_names.gd")
const LevelLoader := preload("../runtime/level_loader.gd")
const Report := preload("../runtime/report.gd")

const GROUP := &"earshot_scenes"
const STATE_PREFIX := "game_states/"
## The scene updates after the game's own scripts have moved their nodes.
const LATE_PRIORITY := 1000

## The scene that is in charge of the running game, or null.
static var current: EarshotScene

## The audio bus that receives the mix.
@export var bus := &"Master"
## Headphones need the render data of an [EarshotLevel].
@export var output := Output.SPEAKERS
## Keeps the mix below full scale.
@export var limiter := true
## The time that one frame may spend on queries. The most audible sources are updated first.
@export_range(0.05, 5, 0.05, "or_greater", "suffix:ms") var update_budget_ms := 0.5
## Draws the direction from which each playing source arrives, in the running game.
@export var show_arrivals := false

@export_group("Live link", "live_link_")
## Lets the Earshot editor connect, show the game and change its tuning. A release export ignores this.
@export_custom(PROPERTY_HINT_GROUP_ENABLE, "") var live_link_enabled := false
## The IP address at which to listen. Any other than this machine's loopback address needs a secret.
@export var live_link_address := "127.0.0.1"
## The port 0 selects any free one, which [method get_live_link_port] then returns.
@export_range(0, 65535) var live_link_port := 7471
## The text that the editor must give, of at least 12 bytes. It is saved in the scene unless a script sets it.
@export_custom(PROPERTY_HINT_PASSWORD, "") var live_link_secret := ""

@export_storage var _states_on: PackedStringArray

var _native: EarshotNativeScene
var _output: AudioOutput
var _arrivals: ArrivalView
## The loader of each level, by the level's instance id.
var _loaders: Dictionary[int, LevelLoader] = {}
var _last_problem := ""
## The settings with which the live link was last opened or closed.
var _link_settings: Array = []
var _link_port := 0


## Switches one of the design's game states. The state fades over its time in the design, unless [param at_once].
func set_state(state: String, is_on: bool, at_once := false) -> void:
	_states_on.erase(state)
	if is_on:
		_states_on.append(state)
	if _native != null and not _native.set_state(state, is_on, at_once) and is_loaded():
		push_warning("Earshot: No loaded design has the game state \"%s\"." % state)


func is_state_on(state: String) -> bool:
	return _states_on.has(state)


## Returns true while the sound is playing, and no level or reverb is being loaded.
func is_loaded() -> bool:
	return _native != null and _output.renderer != null and not _output.is_busy() and not _is_loading_levels()


## Returns the port at which the live link listens, or 0 while it is off.
func get_live_link_port() -> int:
	return _link_port


## Starts to record a capture for the Earshot editor to a new file, such as "user://session.capture". Returns false and
## prints the cause if that fails.
func start_capture(path: String) -> bool:
	if _native == null and not _open():
		return false
	return Report.outcome(_native.start_capture(ProjectSettings.globalize_path(path)), "The capture")


## Finishes the capture, which also happens when the scene leaves the tree.
func stop_capture() -> void:
	if _native != null:
		Report.outcome(_native.stop_capture(), "The capture")


func _init() -> void:
	process_priority = LATE_PRIORITY


func _enter_tree() -> void:
	add_to_group(GROUP)
	if Engine.is_editor_hint():
		add_to_group(DesignNames.USERS)
	elif current == null:
		current = self


func _exit_tree() -> void:
	if current == self:
		current = null
	if _native != null:
		_close()


func _process(delta: float) -> void:
	if Engine.is_editor_hint() or (current != null and current != self):
		return
	current = self
	if _native == null and not _open():
		return
	_follow_link()
	_follow_levels()
	for door: EarshotDoor in get_tree().get_nodes_in_group(EarshotDoor.GROUP):
		door._follow(_native)
	var ears := EarshotListener._pose_in(get_viewport())
	_report_once(_native.move_listener(ears.origin, -ears.basis.z, ears.basis.y), "The listener")
	var sources := get_tree().get_nodes_in_group(EarshotSource.PLAYING)
	if _output.renderer != null:
		for source: EarshotSource in sources:
			source._follow(_native, _output.renderer)
	_report_once(_native.update(delta, update_budget_ms), "The update")
	_follow_output()
	_arrivals.visible = show_arrivals
	if show_arrivals:
		_arrivals.draw(ears.origin, sources)


## This is the one place where the native scene is opened and given its settings.
func _open() -> bool:
	var native := EarshotNativeScene.new()
	if not Report.outcome(native.open(), "The scene"):
		set_process(false)
		return false
	_native = native
	for state: String in _states_on:
		_native.set_state(state, true, true)
	_output = AudioOutput.new()
	add_child(_output, false, INTERNAL_MODE_BACK)
	_arrivals = ArrivalView.new()
	add_child(_arrivals, false, INTERNAL_MODE_BACK)
	return true


func _close() -> void:
	stop_capture()
	_native.close_link()
	_link_settings = []
	_link_port = 0
	_output.close()
	_output.queue_free()
	_arrivals.queue_free()
	for id: int in _loaders.keys():
		_close_level(id)
	_native = null


func _follow_link() -> void:
	var is_wanted := live_link_enabled and OS.is_debug_build()
	var settings := [live_link_address, live_link_port, live_link_secret] if is_wanted else []
	if settings == _link_settings:
		return
	_link_settings = settings
	_native.close_link()
	_link_port = 0
	if is_wanted:
		var game_name: String = ProjectSettings.get_setting("application/config/name")
		_link_port = _native.open_link(live_link_address, live_link_port, live_link_secret, game_name)
		Report.outcome(_link_port != 0, "The live link")


func _follow_levels() -> void:
	var wanted: Array[int] = []
	for level: EarshotLevel in get_tree().get_nodes_in_group(EarshotLevel.GROUP):
		if not level.enabled or level.bake == null:
			continue
		var id := level.get_instance_id()
		wanted.append(id)
		if not _loaders.has(id):
			_loaders[id] = LevelLoader.new(_native)
		level._follow(_loaders[id])
		if _loaders[id].has_new_render_data(level.render_data):
			_output.add_render_data(level.render_data.resource_path)
	for id: int in _loaders.keys():
		if not wanted.has(id) and _loaders[id].can_close():
			_close_level(id)


func _close_level(id: int) -> void:
	_loaders[id].close()
	_loaders.erase(id)
	if is_instance_id_valid(id):
		var level: EarshotLevel = instance_from_id(id)
		level._forget_world()


func _is_loading_levels() -> bool:
	return _loaders.values().any(func(loader: LevelLoader) -> bool: return loader.is_busy())


func _follow_output() -> void:
	_output.bus = bus
	if _output.renderer != null:
		_output.renderer.release_ended()
	# The reverbs depend on the levels. Waiting also keeps the first sounds from being heard without their walls.
	if not _is_loading_levels() and _output.follow(_native, output == Output.HEADPHONES, limiter):
		output_started.emit.call_deferred()


## Reports a call that is made every frame, without repeating its error in every frame.
func _report_once(is_ok: bool, subject: String) -> void:
	var problem := Report.message(subject)
	if not problem.is_empty() and problem != _last_problem:
		_last_problem = problem
		Report.outcome(is_ok, subject)


func _get_property_list() -> Array[Dictionary]:
	var states := DesignNames.of(DesignNames.Kind.STATES)
	for state: String in _states_on:
		if not states.has(state):
			states.append(state)
	var properties: Array[Dictionary] = []
	for state: String in states:
		properties.append({"name": STATE_PREFIX + state, "type": TYPE_BOOL, "usage": PROPERTY_USAGE_EDITOR})
	return properties


func _get(property: StringName) -> Variant:
	if not property.begins_with(STATE_PREFIX):
		return null
	return is_state_on(property.trim_prefix(STATE_PREFIX))


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(STATE_PREFIX):
		return false
	var is_on: bool = value
	set_state(property.trim_prefix(STATE_PREFIX), is_on)
	update_configuration_warnings()
	return true


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "bus":
		property["hint"] = PROPERTY_HINT_ENUM
		property["hint_string"] = ",".join(range(AudioServer.bus_count).map(AudioServer.get_bus_name))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if get_tree().get_node_count_in_group(GROUP) > 1:
		warnings.append("The scene has another EarshotScene. Only the first one plays.")
	if AudioServer.get_bus_index(bus) < 0:
		warnings.append("The project has no audio bus \"%s\", so the sound goes to Master." % bus)
	for state: String in _states_on:
		if DesignNames.lacks(DesignNames.Kind.STATES, state):
			warnings.append("The design has no game state \"%s\"." % state)
	return warnings
