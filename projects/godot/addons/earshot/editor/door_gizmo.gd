@tool
extends EditorNode3DGizmoPlugin
## Outlines the opening of each EarshotDoor in the editor's viewport.


func _init() -> void:
	create_material("opening", Color(1, 0.6, 0.1), false, true)


func _get_gizmo_name() -> String:
	return "EarshotDoor"


func _has_gizmo(node: Node3D) -> bool:
	return node is EarshotDoor


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	var door: EarshotDoor = gizmo.get_node_3d()
	var half := Vector3(door.size.x, door.size.y, 0) / 2
	var corners: Array[Vector3] = [-half, Vector3(half.x, -half.y, 0), half, Vector3(-half.x, half.y, 0)]
	var lines := PackedVector3Array()
	for index: int in corners.size():
		lines.append_array([corners[index - 1], corners[index]])
	gizmo.clear()
	gizmo.add_lines(lines, get_material("opening", gizmo))
	gizmo.add_collision_segments(lines)
