#pragma once

#include <map>

#include "core/base/space.h"
#include "core/level/importer/fbx/fbx_records.h"

namespace earshot {

/// The properties of an object. One that the object does not list has the value in the file's template for its type.
struct FbxProperties {
  const FbxRecord* own = nullptr;
  const FbxRecord* defaults = nullptr;

  /// Returns the property's record, whose values start at index 4, or null.
  [[nodiscard]] const FbxRecord* find(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name, double fallback) const;
  [[nodiscard]] Vec3 vector(std::string_view name, float fallback = 0) const;
};

/// A model, geometry, material, texture, deformer or other object of an FBX file.
struct FbxObject {
  /// Another object that is connected to this one, or to the named property of this one.
  struct Input {
    const FbxObject* object;
    std::string_view property;
  };

  const FbxRecord* record = nullptr;
  std::string_view name;
  std::string_view kind;  ///< The kind within the record's type, such as "Mesh" or "LodGroup".
  FbxProperties properties;
  std::vector<Input> inputs;  ///< In the order of the file.

  /// Returns the inputs whose record has the name `type`, and that are of `of_kind` unless that is empty.
  [[nodiscard]] std::vector<const FbxObject*> inputs_of(std::string_view type, std::string_view of_kind = "") const;
};

/// The objects by id. The scene's root has the id 0.
using FbxObjects = std::map<int64_t, FbxObject>;

/// The result points into `file`.
FbxObjects connect_fbx_objects(const FbxRecord& file);

}  // namespace earshot
