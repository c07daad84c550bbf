// Shades each face flat, because the church's mesh has no normals, and varies the tone from block to block.
shader_type spatial;

uniform vec4 color : source_color;

void fragment() {
	NORMAL = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	NORMAL *= sign(dot(NORMAL, VIEW));
	vec3 inside = (INV_VIEW_MATRIX * vec4(VERTEX - 0.02 * NORMAL, 1.0)).xyz;
	vec3 block = floor(inside * vec3(1.0, 2.0, 1.0) + 0.5 * floor(inside.y * 2.0) * vec3(1.0, 0.0, 1.0));
	ALBEDO = color.rgb * (0.92 + 0.08 * fract(437.0 * sin(dot(block, vec3(1.3, 7.1, 3.7)))));
	ROUGHNESS = 1.0;
}
