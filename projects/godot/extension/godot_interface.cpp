#include "projects/godot/extension/godot_interface.h"

namespace earshot::godot {

bool load_interface(FunctionFinder find, void* library) {
  bool is_complete = true;
  const auto load = [&]<typename Pointer>(Pointer& function, const char* name) {
    function = reinterpret_cast<Pointer>(find(name));
    is_complete = is_complete && function != nullptr;
  };
  api.library = library;
  load(api.variant_new_nil, "variant_new_nil");
  load(api.variant_new_copy, "variant_new_copy");
  load(api.variant_construct, "variant_construct");
  load(api.variant_destroy, "variant_destroy");
  load(api.variant_call, "variant_call");
  load(api.variant_get_type, "variant_get_type");
  load(api.variant_get_ptr_internal_getter, "variant_get_ptr_internal_getter");
  load(api.variant_get_ptr_destructor, "variant_get_ptr_destructor");
  load(api.variant_get_ptr_builtin_method, "variant_get_ptr_builtin_method");
  load(api.get_variant_from_type_constructor, "get_variant_from_type_constructor");
  load(api.get_variant_to_type_constructor, "get_variant_to_type_constructor");
  load(api.string_new_with_utf8_chars, "string_new_with_utf8_chars");
  load(api.string_to_utf8_chars, "string_to_utf8_chars");
  load(api.string_name_new_with_utf8_chars, "string_name_new_with_utf8_chars");
  load(api.packed_byte_array_operator_index_const, "packed_byte_array_operator_index_const");
  load(api.packed_vector2_array_operator_index_const, "packed_vector2_array_operator_index_const");
  load(api.object_method_bind_ptrcall, "object_method_bind_ptrcall");
  load(api.object_set_instance, "object_set_instance");
  load(api.object_set_instance_binding, "object_set_instance_binding");
  load(api.object_get_instance_binding, "object_get_instance_binding");
  load(api.ref_set_object, "ref_set_object");
  load(api.classdb_construct_object2, "classdb_construct_object2");
  load(api.classdb_get_method_bind, "classdb_get_method_bind");
  load(api.classdb_register_extension_class5, "classdb_register_extension_class5");
  load(api.classdb_register_extension_class_method, "classdb_register_extension_class_method");
  load(api.classdb_unregister_extension_class, "classdb_unregister_extension_class");
  return is_complete;
}

}  // namespace earshot::godot
