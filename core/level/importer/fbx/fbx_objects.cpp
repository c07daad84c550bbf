#include "core/level/importer/fbx/fbx_objects.h"

#include <set>

#include "core/base/error.h"

namespace earshot {
namespace {

/// A binary file writes an object's name before its type, and a text file writes "Type::name".
std::string_view name_in(std::string_view written) {
  if (const size_t end = written.find('\0'); end != std::string_view::npos) return written.substr(0, end);
  const size_t colons = written.find("::");
  return colons == std::string_view::npos ? written : written.substr(colons + 2);
}

}  // namespace

const FbxRecord* FbxProperties::find(std::string_view name) const {
  for (const FbxRecord* list : {own, defaults}) {
    if (list == nullptr) continue;
    for (const FbxRecord& property : list->children) {
      if (property.text(0) == name) return &property;
    }
  }
  return nullptr;
}

double FbxProperties::number(std::string_view name, double fallback) const {
  const FbxRecord* property = find(name);
  return property != nullptr ? property->number(4, fallback) : fallback;
}

Vec3 FbxProperties::vector(std::string_view name, float fallback) const {
  const FbxRecord* property = find(name);
  if (property == nullptr) return Vec3(fallback);
  return {property->number(4, fallback), property->number(5, fallback), property->number(6, fallback)};
}

std::vector<const FbxObject*> FbxObject::inputs_of(std::string_view type, std::string_view of_kind) const {
  std::vector<const FbxObject*> found;
  for (const auto& [object, property] : inputs) {
    if (property.empty() && object->record->name == type && (of_kind.empty() || object->kind == of_kind))
      found.push_back(object);
  }
  return found;
}

FbxObjects connect_fbx_objects(const FbxRecord& file) {
  if (file["Connections"].name.empty()) throw Error("is cut short before its connections; copy or export it again");
  std::map<std::string_view, const FbxRecord*> templates;
  for (const FbxRecord& type : file["Definitions"].children)
    templates[type.text(0)] = &type["PropertyTemplate"]["Properties70"];
  FbxObjects objects{{0, {.record = &file}}};
  for (const FbxRecord& record : file["Objects"].children) {
    objects.try_emplace(
        record.integer(0),
        FbxObject{&record, name_in(record.text(1)), record.text(2), {&record["Properties70"], templates[record.name]}});
  }
  std::set<std::tuple<int64_t, int64_t, std::string_view>> known;
  for (const FbxRecord& connection : file["Connections"].children) {
    const auto from = objects.find(connection.integer(1));
    const auto to = objects.find(connection.integer(2));
    if (from == objects.end() || to == objects.end() || from->first == 0 || !connection.text(0).starts_with('O'))
      continue;
    // Exporters list some connections twice. Only a material may really fill two slots of one model.
    if (known.emplace(from->first, to->first, connection.text(3)).second || from->second.record->name == "Material")
      to->second.inputs.push_back({&from->second, connection.text(3)});
  }
  return objects;
}

}  // namespace earshot
