class_name EarshotDesign
extends RefCounted
## Reads the earshot_design.json that Earshot exports, for Godot 4.
## Each table is an array of dictionaries, with Vector3 and Quaternion values.

const FORMAT := 1

var bake_hash := ""
var categories: Array = []
var curves: Array = []
var volumes: Array = []
var doors: Array = []
var states: Array = []
var reverbs: Array = []
var echo_curves: Array = []
var rooms: Array = []
var room_boxes: Array = []
var portals: Array = []


## Loads an exported design. Returns null and logs an error if the file cannot be used.
static func load_file(path: String) -> EarshotDesign:
	var data: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if not (data is Dictionary) or int(data.get("format", 0)) != FORMAT:
		push_error("%s is no Earshot design of format %d" % [path, FORMAT])
		return null
	var design := EarshotDesign.new()
	design.bake_hash = data["bake_hash"]
	for table in data:
		if data[table] is Array:
			design.set(table, _converted(data[table]))
	return design


## Returns the value of a curve at x. The curve is a row of the curves or echo_curves table.
static func curve_value(curve: Dictionary, x: float) -> float:
	var xs: Array = curve["xs"]
	var ys: Array = curve["ys"]
	var next := xs.bsearch(x, false)
	if next == 0:
		return ys[0]
	if next == xs.size():
		return ys[-1]
	return remap(x, xs[next - 1], xs[next], ys[next - 1], ys[next])


## Returns the weight at a point of a row of the volumes table: 1 inside the volume, falling to 0 over its fade
## distance.
static func volume_weight(volume: Dictionary, point: Vector3) -> float:
	var rotation: Quaternion = volume["rotation"]
	var center: Vector3 = volume["center"]
	var half: Vector3 = volume["half_extents"]
	var own := rotation.normalized().inverse() * (point - center)
	var outside := (own - own.clamp(-half, half)).length()
	if volume["shape"] == "sphere":
		outside = own.length() - float(volume["radius"])
	elif volume["shape"] == "polygon":
		var up := half.max_axis_index()
		var above := maxf(absf(own[up]) - half[up], 0.0)
		outside = Vector2(_distance_to_outline(volume["outline"], own, up), above).length()
	return clampf(1.0 - outside / float(volume["fade"]), 0.0, 1.0)


static func _distance_to_outline(outline: Array, point: Vector3, up: int) -> float:
	var flat := Vector2(point[(up + 1) % 3], point[(up + 2) % 3])
	var corners := PackedVector2Array()
	for corner in outline:
		corners.append(Vector2(corner[(up + 1) % 3], corner[(up + 2) % 3]))
	if Geometry2D.is_point_in_polygon(flat, corners):
		return 0.0
	var nearest := INF
	for end in corners.size():
		var on_edge := Geometry2D.get_closest_point_to_segment(flat, corners[end - 1], corners[end])
		nearest = minf(nearest, flat.distance_to(on_edge))
	return nearest


static func _converted(value: Variant) -> Variant:
	if value is Array:
		for index in value.size():
			value[index] = _converted(value[index])
	elif value is Dictionary:
		if value.has("w"):
			return Quaternion(value["x"], value["y"], value["z"], value["w"])
		if value.has("x"):
			return Vector3(value["x"], value["y"], value["z"])
		for key in value.keys():
			value[key] = _converted(value[key])
	return value
