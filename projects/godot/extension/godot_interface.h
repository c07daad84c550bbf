// The part of Godot's C interface (GDExtension) that the extension uses, for Godot 4.6 with single-precision vectors.
// Godot can write out its whole header, but these declarations let the extension be built without Godot.
#pragma once

#include <array>
#include <cstdint>

namespace earshot::godot {

using Bool = uint8_t;

/// Godot's Variant.Type. The numbers are Godot's.
enum class Type : uint32_t {  // NOLINT(performance-enum-size): Godot passes 32 bits.
  nil = 0,
  boolean = 1,
  integer = 2,
  real = 3,
  string = 4,
  vector3 = 9,
  quaternion = 15,
  object = 24,
  dictionary = 27,
  packed_bytes = 29,
  packed_strings = 34,
  packed_vector2s = 35,
  packed_vector3s = 36,
  string_name = 21
};

/// The stages in which Godot starts. It ends in the reverse order.
enum class Stage : uint32_t { core = 0, scene = 2 };  // NOLINT(performance-enum-size): Godot passes 32 bits.

struct Initialization {
  Stage first_stage;
  void* user;
  void (*begin_stage)(void* user, Stage stage);
  void (*end_stage)(void* user, Stage stage);
};

struct CallError {
  static constexpr int32_t invalid_argument = 2;
  static constexpr int32_t too_many_arguments = 3;
  static constexpr int32_t too_few_arguments = 4;

  int32_t kind = 0;
  int32_t argument = 0;
  int32_t expected = 0;
};

struct PropertyInfo {
  Type type;
  const void* name;
  const void* class_name;
  uint32_t hint;
  const void* hint_text;
  uint32_t usage;
};

using Arguments = const void* const*;
/// A function whose arguments and result are plain values, not Variants.
using VirtualMethod = void (*)(void* instance, Arguments arguments, void* result);

struct MethodInfo {
  const void* name;
  void* user;
  void (*call_with_variants)(void* user, void* instance, Arguments arguments, int64_t count, void* result,
                             CallError* error);
  void (*call_with_values)(void* user, void* instance, Arguments arguments, void* result);
  uint32_t flags;
  Bool has_result;
  const PropertyInfo* result;
  uint32_t result_metadata;
  uint32_t argument_count;
  const PropertyInfo* arguments;
  const uint32_t* argument_metadata;
  uint32_t default_count;
  void* defaults;
};

struct ClassInfo {
  Bool is_virtual;
  Bool is_abstract;
  Bool is_exposed;
  Bool is_runtime_only;
  const void* icon_path;
  std::array<void*, 11> unused_hooks;  ///< For properties, notifications, printing and reference counts.
  void* (*create)(void* user, Bool must_notify);
  void (*destroy)(void* user, void* instance);
  void* recreate;
  VirtualMethod (*find_virtual)(void* user, const void* name, uint32_t hash);
  std::array<void*, 2> unused_virtual_hooks;
  void* user;
};

using Function = void (*)();
using FunctionFinder = Function (*)(const char* name);

/// Godot's functions, under Godot's names. A pointer to void is one of Godot's opaque values or objects.
struct Interface {
  using Converter = void (*)(void* to, const void* from);
  using Accessor = void* (*)(const void* variant);
  using Destructor = void (*)(void* value);
  using BuiltinMethod = void (*)(const void* value, Arguments arguments, void* result, int32_t count);

  void* library;  ///< Godot's handle of this extension.

  void (*variant_new_nil)(void* variant);
  void (*variant_new_copy)(void* variant, const void* original);
  void (*variant_construct)(Type type, void* variant, Arguments arguments, int32_t count, CallError* error);
  void (*variant_destroy)(void* variant);
  void (*variant_call)(const void* variant, const void* method, Arguments arguments, int64_t count, void* result,
                       CallError* error);
  Type (*variant_get_type)(const void* variant);
  Accessor (*variant_get_ptr_internal_getter)(Type type);
  Destructor (*variant_get_ptr_destructor)(Type type);
  BuiltinMethod (*variant_get_ptr_builtin_method)(Type type, const void* method, int64_t hash);
  Converter (*get_variant_from_type_constructor)(Type type);
  Converter (*get_variant_to_type_constructor)(Type type);

  void (*string_new_with_utf8_chars)(void* string, const char* text);
  int64_t (*string_to_utf8_chars)(const void* string, char* text, int64_t capacity);
  void (*string_name_new_with_utf8_chars)(void* name, const char* text);
  const char* (*packed_byte_array_operator_index_const)(const void* array, int64_t index);
  const float* (*packed_vector2_array_operator_index_const)(const void* array, int64_t index);

  void (*object_method_bind_ptrcall)(const void* method, void* object, Arguments arguments, void* result);
  void (*object_set_instance)(void* object, const void* class_name, void* instance);
  void (*object_set_instance_binding)(void* object, void* key, void* binding, const void* callbacks);
  void* (*object_get_instance_binding)(void* object, void* key, const void* callbacks);
  void (*ref_set_object)(void* reference, void* object);

  void* (*classdb_construct_object2)(const void* class_name);
  const void* (*classdb_get_method_bind)(const void* class_name, const void* method, int64_t hash);
  void (*classdb_register_extension_class5)(void* library, const void* name, const void* parent, const ClassInfo* info);
  void (*classdb_register_extension_class_method)(void* library, const void* class_name, const MethodInfo* info);
  void (*classdb_unregister_extension_class)(void* library, const void* name);
};

inline Interface api{};

/// Fills `api`. Returns false if this Godot lacks one of the functions.
bool load_interface(FunctionFinder find, void* library);

}  // namespace earshot::godot
