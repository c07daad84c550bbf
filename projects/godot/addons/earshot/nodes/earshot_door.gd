@tool
class_name EarshotDoor
extends Node3D
## A doorway whose sound follows an animated node, the leaf.
##
## Put this node in the middle of the opening, with its Z axis through the opening. The node stays still while the leaf
## moves, so it must not be a child of the leaf.

enum Motion { HINGED, SLIDING }

const DesignNames := preload("../runtime/design_names.gd")

const GROUP := &"earshot_doors"

## The door's name in the design. If it is empty, the name is the node's path in its level's scene.
@export var door_name := "":
	set(value):
		door_name = value
		update_configuration_warnings()
## The width and height of the opening. They take effect when the scene is written as an Earshot project.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector2(1.0, 2.1):
	set(value):
		size = value.maxf(0.1)
		update_gizmos()
## The node that swings or slides. Its meshes are left out of the bake.
@export var leaf: Node3D:
	set(value):
		if is_instance_valid(leaf) and leaf != value:
			_shut_pose = []
		leaf = value
		notify_property_list_changed()
		update_configuration_warnings()
@export var motion := Motion.HINGED:
	set(value):
		motion = value
		notify_property_list_changed()
## How far a hinged leaf turns, in either direction, until the door is fully open.
@export_range(1, 180, 1, "degrees") var open_angle_deg := 90.0
## How far a sliding leaf moves until the door is fully open.
@export_range(0.05, 10, 0.05, "or_greater", "suffix:m") var open_distance_m := 1.0
## From 0 (shut) to 1 (open). It follows the leaf. A script can set it for a door that has no leaf.
@export_range(0, 1, 0.01) var openness := 1.0

## A leaf counts as shut in the pose in which it starts. For a leaf that starts open, shut it in the editor, press this
## button, and open it again.
@export_tool_button("Remember Pose as Shut") var remember_pose_button := remember_pose_as_shut

## The leaf's shut pose relative to this node, or nothing if no pose has been remembered.
@export_storage var _shut_pose: Array[Transform3D] = []

var _scene_id := 0
var _sent_name := ""
var _sent_openness := 0.0


## Takes the leaf's present pose as the one in which the door is shut.
func remember_pose_as_shut() -> void:
	if not _has_leaf():
		return
	_shut_pose = [_leaf_pose()]
	if Engine.is_editor_hint():
		# An exported game has no EditorInterface, so the script cannot name that class.
		Engine.get_singleton(&"EditorInterface").call(&"mark_scene_as_unsaved")


## Returns [member door_name], or the name that stands in for an empty one.
func get_design_name() -> String:
	if not door_name.is_empty():
		return door_name
	var level_owners := get_tree().get_nodes_in_group(EarshotLevel.GROUP).map(
			func(level: Node) -> Node: return level.owner)
	var root: Node = self
	while root.owner != null and not level_owners.has(root):
		root = root.owner
	return String(name) if root == self else String(root.get_path_to(self))


## Returns how far the leaf is open now, from 0 to 1.
func measure_openness() -> float:
	if not _has_leaf():
		return clampf(openness, 0, 1)
	if _shut_pose.is_empty():
		return 0.0
	var pose := _leaf_pose()
	if motion == Motion.SLIDING:
		return minf((global_basis * (pose.origin - _shut_pose[0].origin)).length() / open_distance_m, 1)
	var turn := pose.basis.get_rotation_quaternion().angle_to(_shut_pose[0].basis.get_rotation_quaternion())
	return minf(rad_to_deg(turn) / open_angle_deg, 1)


func _enter_tree() -> void:
	add_to_group(GROUP)
	if Engine.is_editor_hint():
		add_to_group(DesignNames.USERS)


func _ready() -> void:
	_keep_starting_pose()


func _keep_starting_pose() -> void:
	if _shut_pose.is_empty() and not Engine.is_editor_hint():
		remember_pose_as_shut()


func _has_leaf() -> bool:
	return is_instance_valid(leaf) and leaf.is_inside_tree()


func _leaf_pose() -> Transform3D:
	return global_transform.affine_inverse() * leaf.global_transform


## Passes the openness to the library. The EarshotScene calls this before each update.
func _follow(scene: EarshotNativeScene) -> void:
	_keep_starting_pose()
	openness = measure_openness()
	var is_known := scene.get_instance_id() == _scene_id and (door_name.is_empty() or door_name == _sent_name)
	if is_known and openness == _sent_openness:
		return
	_scene_id = scene.get_instance_id()
	_sent_name = get_design_name()
	_sent_openness = openness
	# An unknown name is no error here: the scene keeps the value for a level that is still being loaded.
	scene.set_door(_sent_name, openness)


func _validate_property(property: Dictionary) -> void:
	var has_leaf := leaf != null
	var is_shown: Dictionary[String, bool] = {
		"motion": has_leaf,
		"open_angle_deg": has_leaf and motion == Motion.HINGED,
		"open_distance_m": has_leaf and motion == Motion.SLIDING,
		"openness": not has_leaf,
		"remember_pose_button": has_leaf,
	}
	if property["name"] == "door_name":
		DesignNames.offer(DesignNames.Kind.DOORS, property)
	elif not is_shown.get(property["name"], true):
		property["usage"] &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if leaf != null and (leaf == self or leaf.is_ancestor_of(self)):
		warnings.append("The door moves with its leaf, so it never opens. Make the leaf its child or its sibling.")
	if absf(global_basis.y.normalized().y) < 0.99:
		warnings.append("The door is tilted. Earshot's doors are upright.")
	var called := get_design_name()
	if DesignNames.lacks(DesignNames.Kind.DOORS, called):
		warnings.append("The design has no door \"%s\". Write the Earshot project, and export it again." % called)
	return warnings
