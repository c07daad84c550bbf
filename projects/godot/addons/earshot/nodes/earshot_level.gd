@tool
class_name EarshotLevel
extends Node3D
## One level's baked acoustics, placed by this node's position and rotation.
##
## The level is loaded on a worker thread while the node is in the tree and enabled. It is loaded again whenever one of
## its files changes. A game can have several levels, and the listener passes gradually from one to the next.

## The level has been loaded, or loaded again.
signal loaded
## A file could not be loaded. What was loaded before stays in use.
signal load_failed(message: String)

const DesignNames := preload("../runtime/design_names.gd")
const LevelLoader := preload("../runtime/level_loader.gd")
const ProbeView := preload("../runtime/probe_view.gd")

const GROUP := &"earshot_levels"

## The file NAME.bake of Earshot's "game" export. Choosing it in the editor also fills in the two files beside it.
@export var bake: EarshotBake:
	set(value):
		bake = value
		if Engine.is_editor_hint() and is_node_ready() and bake != null:
			_take_files_beside_bake()
		update_configuration_warnings()
## The file NAME.design.json, which holds the sound designer's tuning.
@export var design: JSON:
	set(value):
		design = value
		update_configuration_warnings()
## The file NAME.render, which headphones and recorded reverbs need.
@export var render_data: EarshotRenderData:
	set(value):
		render_data = value
		update_configuration_warnings()
## Switch this off to unload the level while its node stays in the tree.
@export var enabled := true
## Draws the listener positions of the bake, in the editor and in the running game.
@export var show_probes := false:
	set(value):
		show_probes = value
		_draw_probes()

var _world: EarshotNativeWorld
var _problem := ""
var _probes: ProbeView
## In a running game the EarshotScene owns the loaders, so that freeing a level never waits for its loading.
var _editor_loader: LevelLoader


func is_loaded() -> bool:
	return _world != null


## Returns the global positions of the baked probes.
func get_probes() -> PackedVector3Array:
	return PackedVector3Array() if _world == null else _placement() * _world.probes(true)


func _enter_tree() -> void:
	add_to_group(GROUP)
	set_notify_transform(Engine.is_editor_hint())


func _ready() -> void:
	set_process(Engine.is_editor_hint())


func _exit_tree() -> void:
	_close_editor_loader()


func _process(_delta: float) -> void:
	if bake == null or not enabled:
		_close_editor_loader()
		return
	if _editor_loader == null:
		_editor_loader = LevelLoader.new(null)
	_follow(_editor_loader)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		update_configuration_warnings()


## Returns the level's place in the world. A bake cannot be scaled.
func _placement() -> Transform3D:
	return Transform3D(Basis(global_basis.get_rotation_quaternion()), global_position)


func _follow(loader: LevelLoader) -> void:
	if not loader.follow(bake, design, _placement()):
		return
	_problem = loader.problem
	_world = loader.world
	_draw_probes()
	update_configuration_warnings()
	# The signals are deferred because a handler may change the tree, while the EarshotScene is going through it.
	if not _problem.is_empty():
		load_failed.emit.call_deferred(_problem)
		return
	if Engine.is_editor_hint() and design != null:
		DesignNames.remember(design.resource_path, _world, get_tree())
	loaded.emit.call_deferred()


func _forget_world() -> void:
	_world = null
	_problem = ""
	_draw_probes()


func _close_editor_loader() -> void:
	if _editor_loader != null:
		_editor_loader.close()
		_editor_loader = null
		_forget_world()


func _draw_probes() -> void:
	if _probes != null:
		_probes.queue_free()
		_probes = null
	if show_probes and _world != null:
		_probes = ProbeView.new(_world)
		add_child(_probes, false, INTERNAL_MODE_BACK)


func _take_files_beside_bake() -> void:
	var stem := bake.resource_path.get_basename()
	if FileAccess.file_exists(stem + ".design.json"):
		design = load(stem + ".design.json")
	if FileAccess.file_exists(stem + ".render"):
		render_data = load(stem + ".render")


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if bake == null:
		warnings.append("The level has no bake. Choose the file NAME.bake of Earshot's \"game\" export.")
	elif design == null:
		warnings.append("The level has no design, so it has the default tuning and no doors. Choose NAME.design.json.")
	if bake != null and render_data == null:
		warnings.append("The level has no render data, which headphones and recorded reverbs need. Choose NAME.render.")
	if not _problem.is_empty():
		warnings.append(_problem)
	if not global_basis.get_scale().is_equal_approx(Vector3.ONE):
		warnings.append("The level is scaled or mirrored. A bake can only be moved and rotated.")
	return warnings
