@tool
extends RefCounted
## Sorts the nodes of a scene into those that an Earshot project takes.

## The nodes in this group are left out with their children, for example foliage, or what a script moves.
const LEFT_OUT := &"earshot_left_out"
const MOVING_CLASSES: Array[String] = [
	"AnimatableBody3D", "BoneAttachment3D", "Camera3D", "CharacterBody3D", "PathFollow3D", "PhysicalBone3D",
	"RigidBody3D", "Skeleton3D", "SoftBody3D",
]
const MOTION_TRACKS: Array[Animation.TrackType] = [
	Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D,
]
const MOTION_PROPERTIES: Array[String] = [
	"basis", "position", "quaternion", "rotation", "rotation_degrees", "scale", "transform",
]

## The visible nodes that stay still, of any class.
var still: Array[Node3D] = []
var regions: Array[NavigationRegion3D] = []
var doors: Array[EarshotDoor] = []
var sources: Array[EarshotSource] = []
var listeners: Array[EarshotListener] = []
## The scene's own levels. An instanced scene that has a level is baked by itself, and is left out here.
var levels: Array[EarshotLevel] = []

var _left_out: Dictionary[Node, bool] = {}
var _moving: Dictionary[Node, bool] = {}


func _init(root: Node) -> void:
	for node: Node in root.find_children("*", "", true, false) + [root]:
		if node.is_in_group(LEFT_OUT):
			_left_out[node] = true
		if node is EarshotLevel:
			var level: EarshotLevel = node
			if level == root or (level.owner == root and level.scene_file_path.is_empty()):
				levels.append(level)
			else:
				_left_out[level if not level.scene_file_path.is_empty() else level.owner] = true
		elif node is EarshotDoor:
			var door: EarshotDoor = node
			_moving[door.leaf] = true
		elif node is AnimationMixer:
			var mixer: AnimationMixer = node
			_note_animated(mixer)
	_visit(root, true)


func _note_animated(mixer: AnimationMixer) -> void:
	var base := mixer.get_node_or_null(mixer.root_node)
	if base == null:
		return
	for name: String in mixer.get_animation_list():
		var animation := mixer.get_animation(name)
		for track: int in animation.get_track_count():
			var path := animation.track_get_path(track)
			var property := "" if path.get_subname_count() == 0 else path.get_subname(0).trim_prefix("global_")
			if animation.track_get_type(track) in MOTION_TRACKS or property in MOTION_PROPERTIES:
				_moving[base.get_node_or_null(path)] = true


func _visit(node: Node, is_parent_still: bool) -> void:
	# A viewport shows a world of its own, such as a mirror's or a menu's.
	if _left_out.has(node) or (node is Viewport and node.get(&"own_world_3d")):
		return
	var is_still := is_parent_still and not _moving.has(node) and not MOVING_CLASSES.any(node.is_class)
	if node is EarshotDoor:
		doors.append(node)
	elif node is EarshotSource:
		sources.append(node)
	elif node is EarshotListener:
		listeners.append(node)
	elif node is NavigationRegion3D and is_still and node.get(&"enabled"):
		regions.append(node)
	if node is Node3D:
		var spatial: Node3D = node
		if is_still and spatial.is_visible_in_tree():
			still.append(spatial)
	for child: Node in node.get_children():
		_visit(child, is_still)
