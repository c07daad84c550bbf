#version 330 core
uniform float opacity;

in float across_px;
flat in float half_width_px;
flat in vec4 color;
out vec4 result;

void main() {
  result = vec4(color.rgb, color.a * opacity * clamp(half_width_px - abs(across_px), 0.0, 1.0));
}
