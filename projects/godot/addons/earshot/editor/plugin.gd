@tool
extends EditorPlugin
## Adds the button that writes the open scene as an Earshot project, and the outlines of doors.

const DoorGizmo := preload("door_gizmo.gd")
const ProjectWriter := preload("project_writer.gd")

const TITLE := "Write Earshot Project"

var _button: Button
var _dialog: AcceptDialog
var _door_gizmo: DoorGizmo


func _enter_tree() -> void:
	# In a fresh checkout Godot scans the files before it finds this loader, and would export the game without its
	# bakes. Godot removes the loader again by itself.
	ResourceLoader.add_resource_format_loader(EarshotFileLoader.new())
	_button = Button.new()
	_button.text = TITLE
	_button.tooltip_text = "Writes the scene's static geometry, navigation mesh, doors and sources for Earshot to bake."
	_button.theme_type_variation = &"FlatButton"
	_button.pressed.connect(_write_project)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _button)
	_dialog = AcceptDialog.new()
	_dialog.title = TITLE
	_dialog.dialog_autowrap = true
	_button.add_child(_dialog)
	_door_gizmo = DoorGizmo.new()
	add_node_3d_gizmo_plugin(_door_gizmo)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_door_gizmo)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _button)
	_button.free()


func _write_project() -> void:
	var writer := ProjectWriter.new()
	writer.write(EditorInterface.get_edited_scene_root())
	_dialog.dialog_text = "\n\n".join(writer.report)
	print(_dialog.dialog_text)
	_dialog.popup_centered(Vector2i(Vector2(560, 0) * EditorInterface.get_editor_scale()))
