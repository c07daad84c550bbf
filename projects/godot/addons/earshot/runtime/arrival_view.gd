@tool
extends MeshInstance3D
## Draws where each playing source's sound arrives from. A yellow arrow points at the listener from that direction, and
## a grey line joins the arrow's tail to the source.

const TAIL_M := 3.0
const TIP_M := 1.2
const BARB_M := 0.12
## An arrow that pointed at the eyes would be seen as a dot.
const TIP_BELOW_EYES := Vector3(0, -0.4, 0)
const ARROW := Color(1, 0.85, 0.1)
const TIE := Color(0.7, 0.7, 0.7)

var _lines := ImmediateMesh.new()
var _material := StandardMaterial3D.new()


func _init() -> void:
	top_level = true
	mesh = _lines
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.vertex_color_use_as_albedo = true
	_material.no_depth_test = true
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA


func draw(listener: Vector3, sources: Array[Node]) -> void:
	_lines.clear_surfaces()
	var count := 0
	for source: EarshotSource in sources:
		var heard := source.get_heard()
		if heard.is_empty():
			continue
		if count == 0:
			_lines.surface_begin(Mesh.PRIMITIVE_LINES, _material)
		var direction: Vector3 = heard["direction"]
		var tail := listener + TAIL_M * direction
		_add_arrow(tail, listener + TIP_M * direction + TIP_BELOW_EYES)
		_add_line(tail, source.global_position, TIE)
		var label := _label(count)
		label.text = "%s %.0f dB" % [source.name, heard["dry_db"]]
		label.position = tail
		count += 1
	if count > 0:
		_lines.surface_end()
	for spare: Node in get_children().slice(count):
		spare.free()


func _add_arrow(tail: Vector3, tip: Vector3) -> void:
	var back := BARB_M * tip.direction_to(tail)
	var side := back.cross(Vector3.UP) / 2
	_add_line(tail, tip, ARROW)
	_add_line(tip, tip + back + side, ARROW)
	_add_line(tip, tip + back - side, ARROW)


func _add_line(from: Vector3, to: Vector3, color: Color) -> void:
	_lines.surface_set_color(color)
	_lines.surface_add_vertex(from)
	_lines.surface_add_vertex(to)


func _label(index: int) -> Label3D:
	if index == get_child_count():
		var label := Label3D.new()
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.no_depth_test = true
		label.modulate = ARROW
		label.pixel_size = 0.004
		label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
		add_child(label)
	return get_child(index)
