@tool
class_name EarshotListener
extends Node3D
## The player's ears, which face the node's -Z. Without a listener, the current camera listens.
##
## If several are in the tree, the one on which [method make_current] was called last listens, or else the first.

const GROUP := &"earshot_listeners"

static var _chosen: EarshotListener


func make_current() -> void:
	_chosen = self


## Returns the pose of whichever listener or camera listens.
static func _pose_in(viewport: Viewport) -> Transform3D:
	var ears: Node3D = viewport.get_tree().get_first_node_in_group(GROUP)
	if is_instance_valid(_chosen) and _chosen.is_inside_tree():
		ears = _chosen
	elif ears == null:
		ears = viewport.get_camera_3d()
	return Transform3D() if ears == null else ears.global_transform


func _enter_tree() -> void:
	add_to_group(GROUP)
