// Godot's values, as the extension passes them to scripts and takes them from scripts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "earshot_scene.h"
#include "projects/godot/extension/godot_interface.h"

namespace earshot::godot {

/// Owns one of Godot's Strings or StringNames. Godot sees the address of this object.
template <Type Kind>
class Text {
 public:
  explicit Text(const char* text) {
    (Kind == Type::string ? api.string_new_with_utf8_chars : api.string_name_new_with_utf8_chars)(this, text);
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { api.variant_get_ptr_destructor(Kind)(this); }

  /// Godot keeps one copy of each name, so equal names hold the same pointer.
  [[nodiscard]] bool is(const void* name) const requires(Kind == Type::string_name) {
    return data_ == static_cast<const Text*>(name)->data_;
  }

 private:
  void* data_ = nullptr;
};
using String = Text<Type::string>;
using Name = Text<Type::string_name>;

/// Owns one of Godot's Variants. Godot sees the address of this object.
class Variant {
 public:
  Variant() { api.variant_new_nil(this); }
  /// Copies Godot's plain value of the given type.
  Variant(Type type, const void* value) { api.get_variant_from_type_constructor(type)(this, value); }
  Variant(bool value) : Variant(Type::boolean, &value) {}
  Variant(int64_t value) : Variant(Type::integer, &value) {}
  Variant(double value) : Variant(Type::real, &value) {}
  Variant(const EarshotVector& value) : Variant(Type::vector3, &value) {}
  Variant(const char* text);
  Variant(const Variant& other) { api.variant_new_copy(this, &other); }
  Variant& operator=(const Variant& other);
  ~Variant() { api.variant_destroy(this); }

  /// Returns the empty value of a type.
  static Variant empty(Type type);

  [[nodiscard]] Type type() const { return api.variant_get_type(this); }
  /// Returns the address of the plain value.
  [[nodiscard]] const void* value() const { return api.variant_get_ptr_internal_getter(type())(this); }
  /// Converts to a type as a script would. Returns false if there is no such conversion.
  bool convert_to(Type wanted);
  /// Calls a method of the value. Arrays and dictionaries are changed in place.
  Variant call(const char* method, std::initializer_list<Variant> arguments = {});

 private:
  // Only Godot reads and writes these bytes.
  alignas(8) [[maybe_unused]] std::array<std::byte, 24> data_{};
};

/// A Variant that is known to have one type.
template <Type Kind>
struct Typed {
  Variant variant = Variant::empty(Kind);
};
using Dictionary = Typed<Type::dictionary>;
using PackedBytes = Typed<Type::packed_bytes>;
using PackedStrings = Typed<Type::packed_strings>;
using PackedVector3s = Typed<Type::packed_vector3s>;

/// Keeps a reference-counted object alive.
struct Object {
  Variant variant;

  [[nodiscard]] void* pointer() const { return *static_cast<void* const*>(variant.value()); }
};

std::string text_of(const Variant& string);
/// Returns the array's bytes, which stay valid while the array is unchanged.
std::string_view bytes_of(const PackedBytes& bytes);

/// Says how a C++ type in a method's signature appears to scripts.
template <typename Value>
struct Marshal;

template <Type Kind, typename Plain, typename Value = Plain>
struct MarshalPlain {
  static constexpr Type type = Kind;
  static Value read(const Variant& variant) { return static_cast<Value>(*static_cast<const Plain*>(variant.value())); }
  static Variant write(Value value) { return Variant(static_cast<Plain>(value)); }
};
template <>
struct Marshal<bool> : MarshalPlain<Type::boolean, bool> {};
template <>
struct Marshal<uint64_t> : MarshalPlain<Type::integer, int64_t, uint64_t> {};
template <>
struct Marshal<float> : MarshalPlain<Type::real, double, float> {};
template <>
struct Marshal<EarshotVector> : MarshalPlain<Type::vector3, EarshotVector> {};
template <>
struct Marshal<EarshotQuaternion> : MarshalPlain<Type::quaternion, EarshotQuaternion> {};

template <>
struct Marshal<void> {
  static constexpr Type type = Type::nil;
};

template <>
struct Marshal<std::string> {
  static constexpr Type type = Type::string;
  static std::string read(const Variant& variant) { return text_of(variant); }
  static Variant write(const std::string& text) { return text.c_str(); }
};

template <>
struct Marshal<Object> {
  static constexpr Type type = Type::object;
  static Object read(const Variant& variant) { return {variant}; }
};

template <Type Kind>
struct Marshal<Typed<Kind>> {
  static constexpr Type type = Kind;
  static Typed<Kind> read(const Variant& variant) { return {variant}; }
  static Variant write(const Typed<Kind>& typed) { return typed.variant; }
};

}  // namespace earshot::godot
