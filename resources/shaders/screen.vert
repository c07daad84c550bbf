#version 330 core
uniform vec2 size_px;

layout(location = 0) in vec3 vertex_position;  // X and Y are in pixels from the top left, and Z is the depth buffer's value.
layout(location = 1) in vec3 vertex_normal;    // For a line, X is the side, and Y is the half width in units of 12.7 pixels.
layout(location = 2) in vec4 vertex_color;

out float across_px;
flat out float half_width_px;
flat out vec4 color;

void main() {
  half_width_px = 12.7 * vertex_normal.y;
  across_px = vertex_normal.x * half_width_px;
  color = vertex_color;
  gl_Position = vec4(vec2(2.0, -2.0) * (vertex_position.xy / size_px - 0.5), 2.0 * vertex_position.z - 1.0, 1.0);
}
