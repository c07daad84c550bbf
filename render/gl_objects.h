#pragma once

#include <glad/gl.h>

#include <span>
#include <string_view>

#include "core/level/mesh_file.h"
#include "core/maps/color_scale.h"

namespace earshot {

/// A shader program made of two files in resources/shaders.
class GlProgram {
 public:
  GlProgram(std::string_view vertex_shader, std::string_view fragment_shader);
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram() { glDeleteProgram(program_); }

  void use() const { glUseProgram(program_); }

  /// The set() overloads assign a uniform. Call use() first.
  void set(const char* name, float value) const { glUniform1f(place_of(name), value); }
  void set(const char* name, Vec2 value) const { glUniform2fv(place_of(name), 1, &value.x); }
  void set(const char* name, std::span<const glm::vec4> values) const {
    glUniform4fv(place_of(name), static_cast<GLsizei>(values.size()), &values.front().x);
  }
  void set(const char* name, Vec3 value) const { glUniform3fv(place_of(name), 1, &value.x); }
  void set(const char* name, glm::vec4 value) const { glUniform4fv(place_of(name), 1, &value.x); }
  void set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(place_of(name), 1, GL_FALSE, &value[0].x);
  }

 private:
  [[nodiscard]] GLint place_of(const char* name) const { return glGetUniformLocation(program_, name); }

  GLuint program_;
};

/// Owns a vertex buffer and its vertex array object.
class GlVertices {
 public:
  struct Vertex {
    Vec3 position;
    glm::i8vec4 normal;
    Color color;
  };

  GlVertices();
  GlVertices(const GlVertices&) = delete;
  GlVertices& operator=(const GlVertices&) = delete;
  ~GlVertices();

  void upload(std::span<const Vertex> vertices);

  /// Uploads a mesh's triangles, coloured by material index. A material with no entry in `colors` is white.
  void upload(const Mesh& mesh, std::span<const Color> colors);
  void draw(GLenum shape) const;

 private:
  GLuint array_ = 0;
  GLuint buffer_ = 0;
  GLsizei count_ = 0;
};

class GlTexture {
 public:
  GlTexture() { glGenTextures(1, &texture_); }
  GlTexture(const GlTexture&) = delete;
  GlTexture& operator=(const GlTexture&) = delete;
  ~GlTexture() { glDeleteTextures(1, &texture_); }

  void upload(glm::ivec2 size, std::span<const Color> pixels) const;
  void bind() const { glBindTexture(GL_TEXTURE_2D, texture_); }
  [[nodiscard]] GLuint name() const { return texture_; }

 private:
  GLuint texture_ = 0;
};

/// A copy of the current framebuffer's depth, which a shader can read.
class GlDepthCopy {
 public:
  GlDepthCopy() { glGenFramebuffers(1, &framebuffer_); }
  GlDepthCopy(const GlDepthCopy&) = delete;
  GlDepthCopy& operator=(const GlDepthCopy&) = delete;
  ~GlDepthCopy() { glDeleteFramebuffers(1, &framebuffer_); }

  /// Copies the depth within the viewport, and binds the copy as the texture. The framebuffer must have 24 bits of
  /// depth and 8 of stencil. It may be multisampled.
  void copy_and_bind();

 private:
  GLuint framebuffer_ = 0;
  GlTexture texture_;
  glm::ivec2 size_{0};
};

/// A copy of the current framebuffer's colour, depth and stencil, which can be put back later. The framebuffer must
/// have 24 bits of depth and 8 of stencil, and must not be multisampled.
class GlFrameCopy {
 public:
  GlFrameCopy();
  GlFrameCopy(const GlFrameCopy&) = delete;
  GlFrameCopy& operator=(const GlFrameCopy&) = delete;
  ~GlFrameCopy();

  void keep();
  /// Returns false, and does nothing, if the viewport's size has changed since keep().
  [[nodiscard]] bool put_back() const;

 private:
  GLuint framebuffer_ = 0;
  std::array<GLuint, 2> renderbuffers_{};
  glm::ivec2 size_{0};
};

}  // namespace earshot
