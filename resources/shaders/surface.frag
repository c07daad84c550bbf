#version 330 core
uniform vec4 lines;  // A point where they cross, and their spacing.
uniform float line_strength;
uniform float back_shade;  // Dark backs make a solid that is cut open look filled.
uniform vec3 background;
uniform float floor_y;  // Surfaces fade into the background below this height.
uniform vec3 hole_min;
uniform vec3 hole_max;

in vec3 position;
flat in vec3 normal;
flat in vec4 color;
out vec4 result;

void main() {
  vec3 cells = (position - lines.xyz) / lines.w;
  vec3 cells_per_pixel = fwidth(cells);
  if (all(greaterThan(position, hole_min)) && all(lessThan(position, hole_max))) discard;

  // Lines fade where they crowd together, and on the axis that the surface faces.
  vec3 line = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / (cells_per_pixel + 1e-6), 1.0);
  line *= step(abs(normal), vec3(0.7)) * clamp(1.5 - 5.0 * cells_per_pixel, 0.0, 1.0);

  vec3 facing = gl_FrontFacing ? normal : -normal;
  float light = 0.66 + 0.34 * dot(facing, vec3(0.48, 0.84, 0.25));
  light *= (gl_FrontFacing ? 1.0 : back_shade) * (1.0 - line_strength * max(line.x, max(line.y, line.z)));
  float ghost = 0.62 * clamp((floor_y - 0.3 - position.y) / 3.0, 0.0, 1.0);
  result = vec4(mix(color.rgb * light, background, ghost), color.a);
}
