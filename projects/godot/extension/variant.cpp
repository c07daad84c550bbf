#include "projects/godot/extension/variant.h"

#include <vector>

namespace earshot::godot {

Variant::Variant(const char* text) {
  const String string(text);
  api.get_variant_from_type_constructor(Type::string)(this, &string);
}

Variant& Variant::operator=(const Variant& other) {
  if (this == &other) return *this;
  api.variant_destroy(this);
  api.variant_new_copy(this, &other);
  return *this;
}

// Godot constructs a result in place. The nil that is overwritten owns nothing.
Variant Variant::empty(Type type) {
  Variant result;
  CallError error;
  api.variant_construct(type, &result, nullptr, 0, &error);
  return result;
}

bool Variant::convert_to(Type wanted) {
  if (type() == wanted) return true;
  Variant result;
  CallError error;
  const void* original = this;
  api.variant_construct(wanted, &result, &original, 1, &error);
  if (error.kind != 0 || result.type() != wanted) return false;
  *this = result;
  return true;
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) {
  std::vector<const void*> addresses;
  for (const Variant& argument : arguments) addresses.push_back(&argument);
  const Name name(method);
  Variant result;
  CallError error;
  api.variant_call(this, &name, addresses.data(), std::ssize(addresses), &result, &error);
  return result;
}

std::string text_of(const Variant& string) {
  std::string text(api.string_to_utf8_chars(string.value(), nullptr, 0), '\0');
  api.string_to_utf8_chars(string.value(), text.data(), std::ssize(text));
  return text;
}

std::string_view bytes_of(const PackedBytes& bytes) {
  const uint64_t size = Marshal<uint64_t>::read(Variant(bytes.variant).call("size"));
  if (size == 0) return "";
  return {api.packed_byte_array_operator_index_const(bytes.variant.value(), 0), size};
}

}  // namespace earshot::godot
