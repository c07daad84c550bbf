@tool
extends RefCounted
## Brings the JSON of an Earshot project up to date with a scene, and keeps the sound designer's work.
##
## The scene decides where its doors and sources are. Everything else is written only when an object is new, and only a
## navigation mesh is ever removed.

const STARTING_CATEGORIES := "starting.earshot-library"
const SOUND_EXTENSIONS: Array[String] = ["mp3", "ogg", "wav"]
const ID_PREFIX := "godot-"
const LISTS: Array[String] = ["doors", "exports", "listeners", "sources"]

var project: Dictionary

var _root: Node
var _to_level: Transform3D
var _folder: String
var _is_new: bool
var _taken: Array[Dictionary] = []


## [param existing] is empty for a new project. [param folder] is the project file's folder, under res://.
func _init(existing: Dictionary, folder: String, root: Node, to_level: Transform3D) -> void:
	project = existing.duplicate(true)
	_is_new = existing.is_empty()
	_folder = folder
	_root = root
	_to_level = to_level
	if _is_new:
		var script: Script = get_script()
		var library_path := script.resource_path.get_base_dir().path_join(STARTING_CATEGORIES)
		var library: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(library_path))
		project = {"format": 1, "level": {"meshes": []}, "categories": library["categories"],
				"bake": {"transmission": true}}


## Returns why the JSON of a file cannot be updated, or an empty string.
static func problem_with(json: Variant) -> String:
	if json is not Dictionary:
		return "it is not an Earshot project"
	var existing: Dictionary = json
	if existing.get("format") is not float or existing.get("level") is not Dictionary:
		return "it is not an Earshot project"
	if existing["format"] > 1:
		return "it is from a newer Earshot than this add-on"
	var level: Dictionary = existing["level"]
	var lists := {"meshes": level.get("meshes")}
	for key: String in LISTS:
		lists[key] = existing.get(key, [])
	for key: String in lists:
		var entries: Array = lists[key] if lists[key] is Array else [null]
		if entries.any(func(entry: Variant) -> bool: return entry is not Dictionary):
			return "its \"%s\" is not a list of objects" % key
	return ""


func set_mesh(file: String, use: String, is_present: bool) -> void:
	var meshes: Array = project["level"]["meshes"]
	var index := meshes.find_custom(func(mesh: Dictionary) -> bool: return mesh.get("path") == file)
	if index < 0 and is_present:
		meshes.append({"path": file, "use": use})
	elif index >= 0 and not is_present:
		meshes.remove_at(index)


func set_door(door: EarshotDoor) -> void:
	var pose := _to_level * door.global_transform
	var entry := _entry("doors", door, door.get_design_name(), {"open": 1, "material": "wood_door"})
	entry["name"] = door.get_design_name()
	entry["center"] = _point(pose.origin)
	entry["size"] = [_rounded(door.size.x * pose.basis.x.length()), _rounded(door.size.y * pose.basis.y.length())]
	entry["yaw_deg"] = _yaw_deg(pose.basis)


func set_source(source: EarshotSource) -> void:
	var pose := _to_level * source.global_transform
	var start := {"gain_db": _rounded(clampf(source.volume_db, -120, 24)), "travel_delay": source.travel_delay}
	if source.stream != null and source.stream.resource_path.get_extension().to_lower() in SOUND_EXTENSIONS:
		start["sound"] = _relative(source.stream.resource_path)
	if source.category not in ["", "default"]:
		start["category"] = source.category
		if _is_new:
			var categories: Dictionary = project["categories"]
			categories.get_or_add(source.category, {"inherits": "default"})
	if source.cone_enabled:
		var pitch_deg := rad_to_deg(asin(-pose.basis.z.normalized().y))
		start["cone"] = {"yaw_deg": _yaw_deg(pose.basis), "pitch_deg": _rounded(pitch_deg),
				"inner_deg": source.cone_inner_deg, "outer_deg": maxf(source.cone_outer_deg, source.cone_inner_deg),
				"outer_db": _rounded(source.cone_outer_db), "outer_lowpass_hz": source.cone_outer_lowpass_hz}
	_entry("sources", source, String(_root.get_path_to(source)), start)["position"] = _point(pose.origin)


## The designer moves the listener all the time, so the scene only gives a project its first one.
func offer_listener(listener: Node3D) -> void:
	if _list("listeners").is_empty():
		var pose := _to_level * listener.global_transform
		_list("listeners").append({"name": "player", "position": _point(pose.origin), "yaw_deg": _yaw_deg(pose.basis)})


func offer_game_export(folder: String) -> void:
	if not _list("exports").any(func(preset: Dictionary) -> bool: return preset.get("target") == "game"):
		_list("exports").append({"target": "game", "folder": _relative(folder)})


## Returns the names of the doors and sources that an earlier update wrote, and that the scene no longer has.
func orphans() -> PackedStringArray:
	var names := PackedStringArray()
	for entry: Dictionary in project.get("doors", []) + project.get("sources", []):
		if str(entry.get("id")).begins_with(ID_PREFIX) and not _is_taken(entry):
			names.append(str(entry.get("name")))
	return names


## Returns the node's entry in a list, and adds one with the values of [param start] if there is none. An entry is found
## by the node's path, or else by its name, so that it survives a change of either.
func _entry(key: String, node: Node, name: String, start: Dictionary) -> Dictionary:
	var entries := _list(key)
	var id := ID_PREFIX + String(_root.get_path_to(node)).md5_text().left(12)
	var index := entries.find_custom(func(entry: Dictionary) -> bool: return entry.get("id") == id)
	if index < 0:
		index = entries.find_custom(
				func(entry: Dictionary) -> bool: return entry.get("name") == name and not _is_taken(entry))
	if index < 0:
		entries.append({"id": id, "name": name}.merged(start))
	_taken.append(entries[index])
	return entries[index]


func _is_taken(entry: Dictionary) -> bool:
	return _taken.any(func(other: Dictionary) -> bool: return is_same(other, entry))


func _list(key: String) -> Array:
	return project.get_or_add(key, [])


func _relative(path: String) -> String:
	var base := _folder
	var ups := ""
	while not path.begins_with(base.path_join("")) and base != "res://":
		base = base.get_base_dir()
		ups += "../"
	return ups + path.trim_prefix(base.path_join(""))


static func _yaw_deg(basis: Basis) -> float:
	return _rounded(rad_to_deg(atan2(basis.z.x, basis.z.z)))


static func _point(point: Vector3) -> Array[float]:
	return [_rounded(point.x), _rounded(point.y), _rounded(point.z)]


static func _rounded(value: float) -> float:
	return roundf(value * 1000) / 1000
