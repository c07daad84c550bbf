#include "render/gl_objects.h"

#include <fmt/format.h>

#include <cstddef>

#include "core/base/error.h"
#include "core/base/os/files.h"

namespace earshot {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view name) {
  const std::filesystem::path file = resource_file(fmt::format("shaders/{}", name));
  const std::string source = read_file(file);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == GL_FALSE) throw Error(file, fmt::format("does not compile: {}", log.data()));
}

void describe_attribute(GLuint place, GLint count, GLenum type, size_t offset) {
  glEnableVertexAttribArray(place);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in the place of a pointer.
  glVertexAttribPointer(place, count, type, GL_TRUE, sizeof(GlVertices::Vertex), reinterpret_cast<const void*>(offset));
}

}  // namespace

GlProgram::GlProgram(std::string_view vertex_shader, std::string_view fragment_shader) : program_(glCreateProgram()) {
  attach_shader(program_, GL_VERTEX_SHADER, vertex_shader);
  attach_shader(program_, GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) throw Error(fmt::format("the shader {} does not link", fragment_shader));
}

GlVertices::GlVertices() {
  glGenVertexArrays(1, &array_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  describe_attribute(0, 3, GL_FLOAT, offsetof(Vertex, position));
  describe_attribute(1, 3, GL_BYTE, offsetof(Vertex, normal));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
}

GlVertices::~GlVertices() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &array_);
}

void GlVertices::upload(std::span<const Vertex> vertices) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(), GL_STATIC_DRAW);
  count_ = static_cast<GLsizei>(vertices.size());
}

void GlVertices::upload(const Mesh& mesh, std::span<const Color> colors) {
  std::vector<Vertex> vertices;
  vertices.reserve(3 * mesh.triangles.size());
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const glm::i8vec4 normal(unit_or(area_vector(mesh.triangles[index]), world_up) * 127.0F, 0);
    const uint32_t material = mesh.triangle_materials[index];
    for (const Vec3 corner : mesh.triangles[index]) {
      vertices.push_back({corner, normal, material < colors.size() ? colors[material] : Color(255)});
    }
  }
  upload(vertices);
}

void GlVertices::draw(GLenum shape) const {
  glBindVertexArray(array_);
  glDrawArrays(shape, 0, count_);
}

void GlTexture::upload(glm::ivec2 size, std::span<const Color> pixels) const {
  bind();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void GlDepthCopy::copy_and_bind() {
  GLint target = 0;
  glm::ivec4 viewport(0);
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  glGetIntegerv(GL_VIEWPORT, &viewport.x);
  texture_.bind();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  if (const glm::ivec2 size(viewport.z, viewport.w); size != size_) {
    size_ = size;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, size.x, size.y, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                 nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, texture_.name(), 0);
    glDrawBuffer(GL_NONE);
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT,
                    GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
}

}  // namespace earshot
