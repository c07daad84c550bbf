#include "projects/godot/extension/native_class.h"

#include <deque>
#include <vector>

namespace earshot::godot {
namespace {

void call_with_variants(void* user, void* instance, Arguments arguments, int64_t count, void* result,
                        CallError* error) {
  const auto& signature = *static_cast<const Signature*>(user);
  const auto expected = static_cast<int32_t>(signature.arguments.size());
  if (count != expected) {
    *error = {count < expected ? CallError::too_few_arguments : CallError::too_many_arguments, 0, expected};
    return;
  }
  std::vector<Variant> converted(expected);
  for (int32_t index = 0; index < expected; ++index) {
    converted[index] = *static_cast<const Variant*>(arguments[index]);
    if (converted[index].convert_to(signature.arguments[index])) continue;
    *error = {CallError::invalid_argument, index, static_cast<int32_t>(signature.arguments[index])};
    return;
  }
  *static_cast<Variant*>(result) = signature.call(instance, converted);
}

void call_with_values(void* user, void* instance, Arguments arguments, void* result) {
  const auto& signature = *static_cast<const Signature*>(user);
  std::vector<Variant> wrapped;
  wrapped.reserve(signature.arguments.size());
  for (const Type type : signature.arguments) wrapped.emplace_back(type, arguments[wrapped.size()]);
  const Variant returned = signature.call(instance, wrapped);
  if (signature.result != Type::nil) api.get_variant_to_type_constructor(signature.result)(result, &returned);
}

}  // namespace

void register_method(const char* class_name, const char* name, const Signature& signature,
                     std::span<const char* const> argument_names) {
  constexpr uint32_t default_usage = 6;
  constexpr uint32_t normal_method = 1;
  const Name no_name("");
  const String no_hint("");
  const auto describe = [&](Type type, const Name& called) {
    return PropertyInfo{type, &called, &no_name, 0, &no_hint, default_usage};
  };
  std::deque<Name> names;
  std::vector<PropertyInfo> arguments;
  for (const char* argument : argument_names)
    arguments.push_back(describe(signature.arguments[arguments.size()], names.emplace_back(argument)));
  const std::vector<uint32_t> no_metadata(arguments.size());
  const PropertyInfo result = describe(signature.result, no_name);
  const Name method(name);
  const MethodInfo info{.name = &method,
                        .user = const_cast<Signature*>(&signature),
                        .call_with_variants = call_with_variants,
                        .call_with_values = call_with_values,
                        .flags = normal_method,
                        .has_result = static_cast<Bool>(signature.result != Type::nil),
                        .result = &result,
                        .argument_count = static_cast<uint32_t>(arguments.size()),
                        .arguments = arguments.data(),
                        .argument_metadata = no_metadata.data()};
  const Name owner(class_name);
  api.classdb_register_extension_class_method(api.library, &owner, &info);
}

void* make_object(const char* class_name, const char* base_name, void* key, void* instance, bool must_notify) {
  const Name name(class_name);
  const Name base(base_name);
  void* object = api.classdb_construct_object2(&base);
  api.object_set_instance(object, &name, instance);
  const std::array<void*, 3> no_callbacks{};
  api.object_set_instance_binding(object, key, instance, &no_callbacks);
  if (must_notify) {
    // Godot identifies a version of a method by the hash of its signature.
    constexpr int64_t notification_hash = 4023243586;
    constexpr int64_t postinitialize = 0;
    constexpr Bool is_reversed = 0;
    const Name object_class("Object");
    const Name notification("notification");
    const std::array<const void*, 2> arguments{&postinitialize, &is_reversed};
    api.object_method_bind_ptrcall(api.classdb_get_method_bind(&object_class, &notification, notification_hash), object,
                                   arguments.data(), nullptr);
  }
  return object;
}

}  // namespace earshot::godot
