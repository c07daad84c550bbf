#version 330 core
uniform mat4 world_to_clip;
uniform vec4 cutaway;  // Normal and distance; what is beyond the plane is hidden.
uniform vec3 offset;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_color;

out vec3 position;
flat out vec3 normal;
flat out vec4 color;

void main() {
  position = vertex_position;
  normal = vertex_normal;
  color = vertex_color;
  gl_Position = world_to_clip * vec4(position + offset, 1.0);
  gl_ClipDistance[0] = cutaway.w - dot(cutaway.xyz, position) + 1e-6;
}
