#version 330 core
uniform vec4 tint;
out vec4 result;

void main() {
  result = tint;
}
