#version 330 core
uniform sampler2D image;
uniform float opacity;
uniform vec3 corner;
uniform vec3 rightward;  // In widths of the image per metre, as downward is in heights.
uniform vec3 downward;

in vec3 position;
out vec4 result;

void main() {
  result = texture(image, vec2(dot(position - corner, rightward), dot(position - corner, downward)));
  result.a *= opacity;
}
