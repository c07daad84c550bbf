@tool
extends RefCounted
## Writes a scene as an Earshot project.
##
## For FOLDER/NAME.tscn, the project and its meshes go to FOLDER/earshot, which Godot ignores. The project's "game"
## export goes to FOLDER/acoustics, where Godot finds it.

const GlbFile := preload("glb_file.gd")
const JsonText := preload("json_text.gd")
const LevelGeometry := preload("level_geometry.gd")
const ProjectUpdate := preload("project_update.gd")
const SceneSurvey := preload("scene_survey.gd")

## The paragraphs that tell the user what was written, or why not.
var report := PackedStringArray()

var _existing := {}


## Returns false if the project could not be written. [param root] must be in the tree.
func write(root: Node) -> bool:
	if root == null or root.scene_file_path.is_empty():
		return _refuse("Save the scene first, because the project is written beside it.")
	var stem := root.scene_file_path.get_file().get_basename()
	var folder := root.scene_file_path.get_base_dir().path_join("earshot")
	var path := folder.path_join(stem + ".earshot")
	var survey := SceneSurvey.new(root)
	if survey.levels.size() > 1:
		return _refuse("The scene has several EarshotLevel nodes. Give each level a scene of its own, and write those.")
	if not _read(path):
		return false
	var to_level := Transform3D() if survey.levels.is_empty() else survey.levels[0]._placement().inverse()
	var geometry := LevelGeometry.new(root, to_level)
	var solids := geometry.solids_of(survey.still)
	var navigation := geometry.navigation_of(survey.regions)
	if solids.triangle_count == 0:
		return _refuse("The scene has no visible geometry that stays still, so there is nothing to bake.")

	var update := ProjectUpdate.new(_existing, folder, root, to_level)
	update.set_mesh(stem + ".glb", "solid", true)
	update.set_mesh(stem + ".navigation.glb", "navigation", navigation.triangle_count > 0)
	survey.doors.map(update.set_door)
	survey.sources.map(update.set_source)
	survey.listeners.map(update.offer_listener)
	update.offer_game_export(root.scene_file_path.get_base_dir().path_join("acoustics"))

	var files: Dictionary[String, PackedByteArray] = {".gdignore": PackedByteArray(), stem + ".glb": solids.to_bytes()}
	if navigation.triangle_count > 0:
		files[stem + ".navigation.glb"] = navigation.to_bytes()
	var text := JsonText.of(update.project)
	if text != JsonText.of(_existing):
		files[path.get_file()] = (text + "\n").to_utf8_buffer()
	for name: String in files:
		if not _store(folder.path_join(name), files[name]):
			return false

	report.append("Wrote %s." % ProjectSettings.globalize_path(path))
	report.append("Triangles: %d\nNavigation triangles: %d\nDoors: %d\nSources: %d"
			% [solids.triangle_count, navigation.triangle_count, survey.doors.size(), survey.sources.size()])
	if not update.orphans().is_empty():
		report.append("These are no longer in the scene, and stay in the project until you delete them there: %s."
				% ", ".join(update.orphans()))
	report.append("Open the project in Earshot, bake it, and run its \"game\" export.")
	return true


func _refuse(reason: String) -> bool:
	report.append(reason)
	return false


func _read(path: String) -> bool:
	if not FileAccess.file_exists(path):
		return true
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return _refuse("Nothing was written, because %s cannot be read: %s."
				% [path, error_string(FileAccess.get_open_error())])
	var json := JSON.new()
	if json.parse(file.get_as_text()) != OK:
		return _refuse("Nothing was written, because %s is damaged at line %d: %s."
				% [path, json.get_error_line() + 1, json.get_error_message()])
	var problem := ProjectUpdate.problem_with(json.data)
	if not problem.is_empty():
		return _refuse("Nothing was written, because %s cannot be updated: %s." % [path, problem])
	_existing = json.data
	return true


## Replaces a file in one step, so that a failure keeps the old file and Earshot never reads half of the new one.
func _store(path: String, bytes: PackedByteArray) -> bool:
	if FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) == bytes:
		return true
	var temporary := path + ".new"
	var error := DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	if error == OK:
		var file := FileAccess.open(temporary, FileAccess.WRITE)
		error = FileAccess.get_open_error()
		if file != null:
			file.store_buffer(bytes)
			file.close()
			# Closing reports no error, so the size shows whether the disk took everything.
			var is_whole := FileAccess.get_size(temporary) == bytes.size()
			error = DirAccess.rename_absolute(temporary, path) if is_whole else ERR_FILE_CANT_WRITE
	if error == OK:
		return true
	DirAccess.remove_absolute(temporary)
	return _refuse("%s could not be written: %s." % [path, error_string(error)])
