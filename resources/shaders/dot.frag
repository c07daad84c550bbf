#version 330 core
flat in vec4 color;
out vec4 result;

// Draws a diamond with a dark rim.
void main() {
  vec2 offset = 2.0 * abs(gl_PointCoord - 0.5);
  float radius = offset.x + offset.y;
  result = vec4(color.rgb * (1.0 - smoothstep(0.6, 0.85, radius)), color.a * (1.0 - smoothstep(0.9, 1.15, radius)));
}
