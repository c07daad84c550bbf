#version 330 core
uniform mat4 world_to_clip;
uniform vec4 cuts[7];  // Each plane is a normal and a distance. What is beyond it is hidden.
uniform vec3 offset;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_color;

out vec3 position;
flat out vec3 normal;
flat out vec4 color;
out float gl_ClipDistance[7];

void main() {
  position = vertex_position;
  normal = vertex_normal;
  color = vertex_color;
  gl_Position = world_to_clip * vec4(position + offset, 1.0);
  for (int plane = 0; plane < 7; ++plane) gl_ClipDistance[plane] = cuts[plane].w - dot(cuts[plane].xyz, position) + 1e-6;
}
