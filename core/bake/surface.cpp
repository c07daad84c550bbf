#include "core/bake/surface.h"

#include "core/base/hash.h"

namespace earshot {

Surface Surface::of(const AcousticMaterial& material, bool has_transmission) {
  Surface surface{material.absorption, material.scattering};
  if (has_transmission && material.loss_db) {
    std::ranges::transform(*material.loss_db, surface.transmission.begin(),
                           [](float loss_db) { return db_to_energy(-loss_db); });
  }
  return surface;
}

WallLosses wall_losses_of(const Level& level, std::span<const Surface> surfaces) {
  std::vector<BandValues> losses_db(surfaces.size());
  for (size_t material = 0; material < surfaces.size(); ++material) {
    for (const Band band : band_names.all()) {
      const float transmission = mean_in_band(surfaces[material].transmission, band);
      losses_db[material][band] = transmission > 0 ? -energy_to_db(transmission) : infinity;
    }
  }
  // The geometry has the mesh's triangles in another order, so each is looked up by its hash.
  std::vector<std::pair<uint64_t, uint32_t>> materials(level.mesh.triangles.size());
  for (size_t triangle = 0; triangle < materials.size(); ++triangle) {
    materials[triangle] = {hash_bytes(bytes_of(level.mesh.triangles[triangle])),
                           level.mesh.triangle_materials[triangle]};
  }
  // Of identical triangles, the one with the greatest loss comes first.
  std::ranges::sort(materials, {}, [&](const auto& entry) {
    return std::tuple(entry.first, -losses_db[entry.second][Band::mid], entry.second);
  });
  std::vector<uint32_t> loss_of_triangle;
  for (size_t tile = 0; tile < level.geometry->tile_count(); ++tile) {
    for (const Triangle& triangle : level.geometry->tile(tile).triangles) {
      loss_of_triangle.push_back(
          std::ranges::lower_bound(materials, hash_bytes(bytes_of(triangle)), {}, &std::pair<uint64_t, uint32_t>::first)
              ->second);
    }
  }
  return {std::move(losses_db), std::move(loss_of_triangle)};
}

}  // namespace earshot
