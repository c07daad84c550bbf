@tool
extends RefCounted
## Builds a binary glTF file that has only what Earshot reads: named parts, triangles and named materials.
##
## Godot's own exporter would also write every texture, and would leave mirrored and sheared transforms to the reader.

const JsonText := preload("json_text.gd")

const FLOAT := 5126
const UNSIGNED_INT := 5125

var triangle_count := 0

var _data := PackedByteArray()
var _lists: Dictionary[String, Array] = {}
var _material_numbers: Dictionary[String, int] = {}
var _part_name := ""
var _primitives := []


## The triangles that follow belong to a part with this name. A part without triangles is not written.
func begin_part(name: String) -> void:
	_part_name = name
	_primitives = []


## Returns the number of the material with this name, which is added if it is new.
func add_material(name: String, color: Color, texture_file: String) -> int:
	if not _material_numbers.has(name):
		var linear := color.clamp().srgb_to_linear()
		var look := {"baseColorFactor": [linear.r, linear.g, linear.b, 1]}
		if not texture_file.is_empty():
			var image := _append("images", {"uri": texture_file.uri_encode()})
			look["baseColorTexture"] = {"index": _append("textures", {"source": image})}
		_material_numbers[name] = _append("materials", {"name": name, "pbrMetallicRoughness": look})
	return _material_numbers[name]


## Takes triangles with Godot's clockwise fronts. A [param material] of -1 is none.
func add_triangles(vertices: PackedVector3Array, indices: PackedInt32Array, placement: Transform3D,
		material: int) -> void:
	if indices.is_empty():
		return
	if _primitives.is_empty():
		_append("nodes", {"name": _part_name, "mesh": _append("meshes", {"primitives": _primitives})})
	var placed := placement * vertices
	var low := placed[0]
	var high := placed[0]
	for vertex: Vector3 in placed:
		low = low.min(vertex)
		high = high.max(vertex)
	# The fronts of glTF are anticlockwise, and a mirror has already made them so.
	var wound := indices.duplicate()
	if placement.basis.determinant() > 0:
		wound.reverse()
	var positions := _add_accessor(placed.to_byte_array(), {"componentType": FLOAT, "type": "VEC3",
			"count": placed.size(), "min": [low.x, low.y, low.z], "max": [high.x, high.y, high.z]})
	var corners := _add_accessor(wound.to_byte_array(), {"componentType": UNSIGNED_INT, "type": "SCALAR",
			"count": wound.size()})
	var primitive := {"attributes": {"POSITION": positions}, "indices": corners}
	if material >= 0:
		primitive["material"] = material
	_primitives.append(primitive)
	triangle_count += roundi(wound.size() / 3.0)


## The file must have at least one triangle.
func to_bytes() -> PackedByteArray:
	var document := {"asset": {"version": "2.0", "generator": "Earshot's add-on for Godot"}, "scene": 0,
			"scenes": [{"nodes": range(_lists["nodes"].size())}], "buffers": [{"byteLength": _data.size()}]}
	document.merge(_lists)
	var json := JsonText.of(document).to_utf8_buffer()
	json.append_array(" ".repeat(posmod(-json.size(), 4)).to_ascii_buffer())
	var chunks := _uint32(json.size()) + "JSON".to_ascii_buffer() + json
	chunks += _uint32(_data.size()) + "BIN".to_ascii_buffer() + PackedByteArray([0]) + _data
	return "glTF".to_ascii_buffer() + _uint32(2) + _uint32(12 + chunks.size()) + chunks


static func _uint32(value: int) -> PackedByteArray:
	return PackedInt32Array([value]).to_byte_array()


func _add_accessor(bytes: PackedByteArray, accessor: Dictionary) -> int:
	var view := {"buffer": 0, "byteOffset": _data.size(), "byteLength": bytes.size()}
	accessor["bufferView"] = _append("bufferViews", view)
	_data.append_array(bytes)
	return _append("accessors", accessor)


## Adds an entry to one of the document's lists, and returns its number.
func _append(list: String, entry: Dictionary) -> int:
	var entries: Array = _lists.get_or_add(list, [])
	entries.append(entry)
	return entries.size() - 1
