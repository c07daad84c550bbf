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

GLuint current_framebuffer() {
  GLint framebuffer = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  return framebuffer;
}

glm::ivec2 viewport_size() {
  glm::ivec4 viewport(0);
  glGetIntegerv(GL_VIEWPORT, &viewport.x);
  return {viewport.z, viewport.w};
}

void copy_pixels(GLuint from, GLuint to, glm::ivec2 size, GLbitfield buffers) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, buffers, GL_NEAREST);
}

constexpr GLbitfield all_buffers = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;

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
  count_ = static_cast<GLsizei>(3 * mesh.triangles.size());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count_ * sizeof(Vertex)), nullptr, GL_STATIC_DRAW);
  // A large mesh is sent in parts, so that there is never a second copy of all of it.
  constexpr size_t triangles_per_part = 16'384;
  std::vector<Vertex> vertices;
  for (size_t first = 0; first < mesh.triangles.size(); first += triangles_per_part) {
    vertices.clear();
    for (size_t index = first; index < std::min(first + triangles_per_part, mesh.triangles.size()); ++index) {
      const glm::i8vec4 normal(unit_or(area_vector(mesh.triangles[index]), world_up) * 127.0F, 0);
      const uint32_t material = mesh.triangle_materials[index];
      for (const Vec3 corner : mesh.triangles[index])
        vertices.push_back({corner, normal, material < colors.size() ? colors[material] : Color(255)});
    }
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(3 * first * sizeof(Vertex)),
                    static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data());
  }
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
  const GLuint target = current_framebuffer();
  texture_.bind();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  if (const glm::ivec2 size = viewport_size(); size != size_) {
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
  copy_pixels(target, framebuffer_, size_, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
}

GlFrameCopy::GlFrameCopy() {
  glGenFramebuffers(1, &framebuffer_);
  glGenRenderbuffers(2, renderbuffers_.data());
}

GlFrameCopy::~GlFrameCopy() {
  glDeleteRenderbuffers(2, renderbuffers_.data());
  glDeleteFramebuffers(1, &framebuffer_);
}

void GlFrameCopy::keep() {
  const GLuint source = current_framebuffer();
  if (const glm::ivec2 size = viewport_size(); size != size_) {
    size_ = size;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const auto attach = [&](GLuint renderbuffer, GLenum format, GLenum attachment) {
      glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
      glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };
    attach(renderbuffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(renderbuffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  }
  copy_pixels(source, framebuffer_, size_, all_buffers);
  glBindFramebuffer(GL_FRAMEBUFFER, source);
}

bool GlFrameCopy::put_back() const {
  if (viewport_size() != size_) return false;
  const GLuint target = current_framebuffer();
  copy_pixels(framebuffer_, target, size_, all_buffers);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  return true;
}

}  // namespace earshot
