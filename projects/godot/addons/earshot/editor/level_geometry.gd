@tool
extends RefCounted
## Turns the meshes and navigation meshes of a scene into the triangles of a GLB file.

const GlbFile := preload("glb_file.gd")

var _root: Node
var _to_level: Transform3D
var _material_names: Dictionary[Material, String] = {}


## Parts are named by their path from [param root], and positions are mapped by [param to_level].
func _init(root: Node, to_level: Transform3D) -> void:
	_root = root
	_to_level = to_level


func solids_of(nodes: Array[Node3D]) -> GlbFile:
	var file := GlbFile.new()
	for node: Node3D in nodes:
		if _is_stand_in(node):
			continue
		file.begin_part(_part_name(node))
		var pairs := _placed_meshes(node)
		for index: int in range(0, pairs.size(), 2):
			var placement: Transform3D = pairs[index]
			var mesh: Mesh = pairs[index + 1]
			if mesh != null:
				_add_mesh(file, node, mesh, _to_level * node.global_transform * placement)
	return file


func navigation_of(regions: Array[NavigationRegion3D]) -> GlbFile:
	var file := GlbFile.new()
	for region: NavigationRegion3D in regions:
		var mesh := region.navigation_mesh
		if mesh == null:
			continue
		var indices := PackedInt32Array()
		for number: int in mesh.get_polygon_count():
			var polygon := mesh.get_polygon(number)
			for corner: int in range(2, polygon.size()):
				indices.append_array([polygon[0], polygon[corner - 1], polygon[corner]])
		file.begin_part(_part_name(region))
		file.add_triangles(mesh.vertices, indices, _to_level * region.global_transform, -1)
	return file


func _part_name(node: Node) -> String:
	return String(node.name) if node == _root else String(_root.get_path_to(node))


## Returns true for what is marked as dynamic, only casts a shadow, or replaces another mesh in the distance.
static func _is_stand_in(node: Node3D) -> bool:
	if node is not GeometryInstance3D:
		return false
	var geometry: GeometryInstance3D = node
	return (geometry.gi_mode == GeometryInstance3D.GI_MODE_DYNAMIC or geometry.visibility_range_begin > 0
			or geometry.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY)


## Returns a transform and a mesh, in turn, for each mesh that a node draws.
static func _placed_meshes(node: Node3D) -> Array:
	if node is MeshInstance3D:
		var instance: MeshInstance3D = node
		return [Transform3D(), instance.mesh]
	if node is CSGShape3D:
		var shape: CSGShape3D = node
		return shape.get_meshes() if shape.is_root_shape() else []
	if node is GridMap:
		var grid: GridMap = node
		return grid.get_meshes()
	if node is MultiMeshInstance3D:
		var instances: MultiMeshInstance3D = node
		return [] if instances.multimesh == null else _placed_instances(instances.multimesh)
	return []


## Reads the buffer, because a headless Godot answers get_instance_transform() with the identity.
static func _placed_instances(many: MultiMesh) -> Array:
	var pairs := []
	if many.transform_format != MultiMesh.TRANSFORM_3D:
		return pairs
	var buffer := many.buffer
	var stride := 12 + 4 * int(many.use_colors) + 4 * int(many.use_custom_data)
	var count := many.instance_count if many.visible_instance_count < 0 else many.visible_instance_count
	for at: int in range(0, mini(count * stride, buffer.size()), stride):
		var columns: Array[Vector3] = []
		for column: int in range(at, at + 4):
			columns.append(Vector3(buffer[column], buffer[column + 4], buffer[column + 8]))
		pairs.append_array([Transform3D(columns[0], columns[1], columns[2], columns[3]), many.mesh])
	return pairs


func _add_mesh(file: GlbFile, node: Node3D, mesh: Mesh, placement: Transform3D) -> void:
	for surface: int in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		if arrays.is_empty() or arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array:
			continue
		var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var indices: PackedInt32Array = range(vertices.size())
		if arrays[Mesh.ARRAY_INDEX] != null:
			indices = arrays[Mesh.ARRAY_INDEX]
		var primitive := Mesh.PRIMITIVE_TRIANGLES
		var surface_name := ""
		if mesh is ArrayMesh:
			var array_mesh: ArrayMesh = mesh
			primitive = array_mesh.surface_get_primitive_type(surface)
			surface_name = array_mesh.surface_get_name(surface)
		if primitive == Mesh.PRIMITIVE_TRIANGLE_STRIP:
			indices = _triangles_of_strip(indices)
		elif primitive != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var material := _material_of(node, mesh, surface)
		file.add_triangles(vertices, indices, placement, _add_material(file, material, surface_name, node))


static func _triangles_of_strip(strip: PackedInt32Array) -> PackedInt32Array:
	var indices := PackedInt32Array()
	for last: int in range(2, strip.size()):
		var turn := last % 2
		indices.append_array([strip[last - 2 + turn], strip[last - 1 - turn], strip[last]])
	return indices


static func _material_of(node: Node3D, mesh: Mesh, surface: int) -> Material:
	if node is MeshInstance3D:
		var instance: MeshInstance3D = node
		return instance.get_active_material(surface)
	var override: Material = node.get(&"material_override")
	return override if override != null else mesh.surface_get_material(surface)


## Returns the material's number in the file, or -1 for none. Earshot stores the designer's choices by a material's
## name, and guesses from its words, so a material without a name gets the most telling one that is at hand.
func _add_material(file: GlbFile, material: Material, surface_name: String, node: Node) -> int:
	if material == null:
		return -1 if surface_name.is_empty() else file.add_material(surface_name, Color.WHITE, "")
	var color := Color.WHITE
	var texture := ""
	if material is BaseMaterial3D:
		var standard: BaseMaterial3D = material
		color = standard.albedo_color
		texture = _file_name_of(standard.albedo_texture)
	if not _material_names.has(material):
		var names := PackedStringArray([material.resource_name, _file_name_of(material).get_basename(), surface_name,
				texture.get_basename(), node.name])
		while names[0].is_empty():
			names.remove_at(0)
		_material_names[material] = names[0]
	return file.add_material(_material_names[material], color, texture)


static func _file_name_of(resource: Resource) -> String:
	return "" if resource == null or resource.is_built_in() else resource.resource_path.get_file()
