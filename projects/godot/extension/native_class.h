// Makes a C++ class and its methods available to scripts. The class names itself in `class_name` and its Godot base
// class in `base_name`, and may have a static `find_virtual(name)`.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "projects/godot/extension/variant.h"

namespace earshot::godot {

/// One method as scripts see it.
struct Signature {
  Type result;
  std::span<const Type> arguments;
  Variant (*call)(void* instance, std::span<const Variant> arguments);
};

/// `signature` must outlive the class.
void register_method(const char* class_name, const char* name, const Signature& signature,
                     std::span<const char* const> argument_names);

/// Makes the Godot object that owns `instance`. `key` tells the instance's class from others.
void* make_object(const char* class_name, const char* base_name, void* key, void* instance, bool must_notify);

template <typename Self>
class NativeClass {
 public:
  /// Registers the class.
  NativeClass() {
    ClassInfo info{};
    info.is_exposed = 1;
    info.create = [](void*, Bool must_notify) { return adopt(new Self, must_notify != 0); };
    info.destroy = [](void*, void* instance) { delete static_cast<Self*>(instance); };
    if constexpr (requires { Self::find_virtual(nullptr); })
      info.find_virtual = [](void*, const void* name, uint32_t) { return Self::find_virtual(name); };
    const Name name(Self::class_name);
    const Name base(Self::base_name);
    api.classdb_register_extension_class5(api.library, &name, &base, &info);
  }

  static void unregister() {
    const Name name(Self::class_name);
    api.classdb_unregister_extension_class(api.library, &name);
  }

  /// Returns a new Godot object that owns `instance`.
  static void* adopt(Self* instance, bool must_notify = true) {
    return make_object(Self::class_name, Self::base_name, &key, instance, must_notify);
  }

  /// Returns null if the object is null or of another class.
  static Self* instance_of(const Object& object) {
    if (object.pointer() == nullptr) return nullptr;
    return static_cast<Self*>(api.object_get_instance_binding(object.pointer(), &key, nullptr));
  }

  template <auto Method, typename... Names>
  NativeClass& method(const char* name, Names... argument_names) {
    using Bound = decltype(binding_of<Method>(Method));
    static_assert(sizeof...(Names) == Bound::types.size(), "Each argument needs a name.");
    static constexpr Signature signature{Bound::result, Bound::types, Bound::call};
    register_method(Self::class_name, name, signature, std::array<const char*, sizeof...(Names)>{argument_names...});
    return *this;
  }

 private:
  template <auto Method, typename Result, typename... Values>
  struct Binding {
    static constexpr Type result = Marshal<Result>::type;
    static constexpr std::array<Type, sizeof...(Values)> types{Marshal<Values>::type...};

    static Variant call(void* instance, std::span<const Variant> arguments) {
      const auto invoke = [&]<size_t... Index>(std::index_sequence<Index...>) {
        return (static_cast<Self*>(instance)->*Method)(Marshal<Values>::read(arguments[Index])...);
      };
      if constexpr (std::is_void_v<Result>) {
        invoke(std::index_sequence_for<Values...>());
        return {};
      } else {
        return Marshal<Result>::write(invoke(std::index_sequence_for<Values...>()));
      }
    }
  };

  template <auto Method, typename Result, typename... Values>
  static Binding<Method, Result, std::decay_t<Values>...> binding_of(Result (Self::*)(Values...));
  template <auto Method, typename Result, typename... Values>
  static Binding<Method, Result, std::decay_t<Values>...> binding_of(Result (Self::*)(Values...) const);

  static inline char key = 0;
};

}  // namespace earshot::godot
