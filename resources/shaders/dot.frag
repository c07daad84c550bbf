#version 330 core
flat in vec4 color;
out vec4 result;

void main() {
  float radius = 2.0 * length(gl_PointCoord - 0.5);
  result = vec4(color.rgb * (1.0 - smoothstep(0.55, 0.8, radius)), 1.0 - smoothstep(0.85, 1.1, radius));
}
