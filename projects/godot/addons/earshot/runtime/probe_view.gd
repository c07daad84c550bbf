@tool
extends MultiMeshInstance3D
## Draws a level's probes as small balls: green where they are baked, and grey where they are not.

const RADIUS_M := 0.08
const BAKED := Color(0.2, 0.9, 0.4)
const NOT_BAKED := Color(0.5, 0.5, 0.5)


func _init(world: EarshotNativeWorld) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	# The probes are at head height, and the nearest would fill a player's view.
	material.distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_OBJECT_DITHER
	material.distance_fade_min_distance = 1.0
	material.distance_fade_max_distance = 1.5
	var ball := SphereMesh.new()
	ball.radius = RADIUS_M
	ball.height = 2 * RADIUS_M
	ball.radial_segments = 8
	ball.rings = 4
	ball.material = material

	var baked := world.probes(true)
	var positions := baked + world.probes(false)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = ball
	multimesh.instance_count = positions.size()
	for index: int in positions.size():
		multimesh.set_instance_transform(index, Transform3D(Basis(), positions[index]))
		multimesh.set_instance_color(index, BAKED if index < baked.size() else NOT_BAKED)
	cast_shadow = SHADOW_CASTING_SETTING_OFF
