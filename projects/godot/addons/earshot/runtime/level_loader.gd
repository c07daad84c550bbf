@tool
extends RefCounted
## Keeps one level's bake and design loaded as their files change, and does the loading on a worker thread.

const FileWatch := preload("file_watch.gd")
const Job := preload("job.gd")
const Report := preload("report.gd")

## The loaded bake with its design, or null.
var world: EarshotNativeWorld
## Why the latest loading failed, or an empty string. What was loaded before stays in use.
var problem := ""

var _scene: EarshotNativeScene
var _level := 0
var _placement := Transform3D()
var _bake := FileWatch.new()
var _design := FileWatch.new()
var _render_data := FileWatch.new()
var _is_bake_stale := false
var _job: Job
var _loading: Loading


## The work of one job. Only the worker touches it until the job is done.
class Loading:
	var scene: EarshotNativeScene
	var placement: Transform3D
	var bake_path: String
	var design_path: String
	## A job that is given a world loads only the design.
	var world: EarshotNativeWorld
	var level := 0
	var problem := ""

	func run() -> void:
		var is_new := world == null
		if is_new:
			world = EarshotNativeWorld.new()
			if not _read(bake_path, world.open):
				return
		if not design_path.is_empty() and not _read(design_path, world.load_design):
			return
		if is_new and scene != null:
			level = scene.add_level(world, placement.origin, placement.basis.get_rotation_quaternion())
			if level == 0:
				problem = Report.message(bake_path)

	func _read(path: String, take: Callable) -> bool:
		var file := FileAccess.open(path, FileAccess.READ)
		if file == null:
			problem = "%s: the file cannot be read (%s)" % [path, error_string(FileAccess.get_open_error())]
		elif take.call(file.get_buffer(file.get_length())):
			Report.outcome(true, path)
		else:
			problem = Report.message(path)
		return problem.is_empty()


## In the editor [param scene] is null, and the world only supplies names and probes.
func _init(scene: EarshotNativeScene) -> void:
	_scene = scene


func is_busy() -> bool:
	return _job != null


## Starts or finishes loading as needed, and moves the level. Returns true if a loading has just ended.
func follow(bake: EarshotBake, design: JSON, placement: Transform3D) -> bool:
	if _job != null:
		if not _job.is_done():
			return false
		_finish()
		return true
	if _level != 0 and placement != _placement:
		_placement = placement
		var rotation := placement.basis.get_rotation_quaternion()
		Report.outcome(_scene.move_level(_level, placement.origin, rotation), _bake.path)
	var has_new_bake := _bake.has_changed(bake)
	if _design.has_changed(design) or has_new_bake:
		# Only a new world returns to the default design.
		_is_bake_stale = _is_bake_stale or has_new_bake or _design.path.is_empty()
		_start(placement)
	return false


## Returns true once for each change of the render data.
func has_new_render_data(render_data: EarshotRenderData) -> bool:
	return _render_data.has_changed(render_data) and render_data != null


## Returns true if [method close] would not have to wait.
func can_close() -> bool:
	return _job == null or _job.is_done()


func close() -> void:
	if _job != null:
		_finish()
	_replace(null, 0)


func _start(placement: Transform3D) -> void:
	_loading = Loading.new()
	_loading.scene = _scene
	_loading.placement = placement
	_loading.bake_path = _bake.path
	_loading.design_path = _design.path
	_loading.world = null if _is_bake_stale else world
	_job = Job.new(_loading.run)


func _finish() -> void:
	_job.finish()
	_job = null
	problem = _loading.problem
	if not problem.is_empty():
		push_error("Earshot: " + problem)
	elif _loading.world != world:
		# The new level is already in the scene, so the listener is never without one.
		_replace(_loading.world, _loading.level)
		_placement = _loading.placement
		_is_bake_stale = false
	_loading = null


func _replace(new_world: EarshotNativeWorld, new_level: int) -> void:
	if _level != 0:
		_scene.remove_level(_level)
	world = new_world
	_level = new_level
