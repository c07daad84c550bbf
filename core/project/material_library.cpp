#include "core/project/material_library.h"

#include "core/base/formats/json_field.h"
#include "core/base/os/files.h"
#include "core/project/library.h"

namespace earshot {
namespace {

std::vector<LibraryMaterial> read_library(const std::filesystem::path& file) {
  const Json root = parse_json(read_file(file), file);
  std::vector<LibraryMaterial> library;
  for (JsonField& entry : JsonField(root, file).items()) {
    LibraryMaterial material{entry.at("name").text(), {}, entry.at("source").text(), {}};
    const std::vector<JsonField> octaves = entry.at("absorption").items();
    if (octaves.size() != material.absorption.size()) entry.at("absorption").fail_expecting("six numbers");
    std::ranges::transform(octaves, material.absorption.begin(), [](const JsonField& n) { return n.number(0, 1); });
    for (const JsonField& phrase : entry.at("words").items()) material.words.push_back(phrase.text());
    material.scattering = entry.number_or("scattering", default_scattering, 0, 1);
    if (const auto loss = entry.find("loss_db")) {
      if (loss->items().size() != octaves_hz.size()) loss->fail_expecting("six numbers");
      std::ranges::transform(loss->items(), material.loss_db.emplace().begin(),
                             [](const JsonField& n) { return n.number(0, max_transmission_loss_db); });
      material.loss_source = entry.at("loss_source").text();
    }
    library.push_back(std::move(material));
  }
  return library;
}

BandValues in_bands(const std::optional<OctaveLoss>& loss_db) {
  BandValues bands_db{{max_transmission_loss_db, max_transmission_loss_db, max_transmission_loss_db}};
  for (size_t band = 0; loss_db && band < bands_db.values.size(); ++band)
    bands_db.values[band] =
        -energy_to_db((db_to_energy(-(*loss_db)[2 * band]) + db_to_energy(-(*loss_db)[2 * band + 1])) / 2);
  return bands_db;
}

}  // namespace

std::span<const LibraryMaterial> material_library() {
  static const std::vector<LibraryMaterial> library = read_library(resource_file("materials.json"));
  return library;
}

std::optional<BandValues> loss_through(const std::string& material, const Project& project) {
  if (const CustomMaterial* own = find_entry(project, &Tuning::custom_materials, material))
    return in_bands(own->loss_db);
  const auto found = std::ranges::find(material_library(), material, &LibraryMaterial::name);
  return found != material_library().end() ? std::optional(in_bands(found->loss_db)) : std::nullopt;
}

}  // namespace earshot
