#version 330 core
// Darkens creases, silhouettes and corners. It needs only the depth buffer, so it works on any triangle soup. The depth of a
// plane is linear across the screen, so whatever bends the depth is an edge.
uniform sampler2D depths;
uniform vec2 depth_per_pixel;  // As Camera::depth_per_pixel() gives it, for the framebuffer's pixels.
uniform vec2 texel;            // The size of a pixel in the texture's coordinates.
uniform float line_px;
uniform float corner_px;
uniform float corner_darkness;
out vec4 result;

vec2 place;
float depth;
float pixels_per_depth;

// Returns how many pixel widths nearer the surface is on the two sides of this pixel, per pixel of distance.
vec2 rises(vec2 direction, float distance_px) {
  vec2 offset = direction * distance_px * texel;
  return (depth - vec2(textureLod(depths, place + offset, 0.0).r, textureLod(depths, place - offset, 0.0).r)) * pixels_per_depth / distance_px;
}

// The bend is 0 on a plane, and near 1 at a silhouette. It is positive in a corner.
float bend(vec2 rise, float noise) {
  return (rise.x + rise.y) / (noise + abs(rise.x) + abs(rise.y));
}

// A much nearer object is not the other side of a corner, and casts no shade.
float corner_shade(vec2 direction) {
  vec2 rise = rises(direction, corner_px);
  return max(bend(rise, 1.0), 0.0) * clamp(1.6 - 0.25 * max(rise.x, rise.y), 0.0, 1.0);
}

void main() {
  place = gl_FragCoord.xy * texel;
  depth = textureLod(depths, place, 0.0).r;
  pixels_per_depth = 1.0 / (depth_per_pixel.x * max(1.0 - depth, 1e-7) + depth_per_pixel.y);
  // Far away, the depth buffer's own steps would look like creases.
  float noise = 1.0 + 1.2e-6 * pixels_per_depth;
  float edge = max(abs(bend(rises(vec2(1, 0), line_px), noise)), abs(bend(rises(vec2(0, 1), line_px), noise)));
  float shade = corner_shade(vec2(0.7071, 0.7071)) + corner_shade(vec2(0.7071, -0.7071));
  result = vec4(0.0, 0.0, 0.0, max(0.6 * smoothstep(0.14, 0.42, edge), corner_darkness * shade));
}
