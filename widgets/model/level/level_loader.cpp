#include "widgets/model/level/level_loader.h"

#include "core/bake/air/air_graph_builder.h"
#include "core/bake/job/engines.h"
#include "core/bake/layout/probe_placement.h"
#include "core/level/floors/reachable.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {

void LevelLoader::update_level(const Project& project, const std::stop_token& stop) {
  const std::vector<MeshReference>& meshes = project.meshes;
  std::erase_if(files_, [&](const auto& entry) {
    return std::ranges::count(meshes, entry.first, &MeshReference::file) == 0 ||
           std::ranges::any_of(stamps_[entry.first],
                               [](const auto& source) { return FileStamp::of(source.first) != source.second; });
  });
  const auto is_imported = [&](const MeshReference& mesh) { return files_.contains(mesh.file); };
  if (meshes == meshes_ && project.part_rules == part_rules_ && door_leaves(project) == leaves_ &&
      std::ranges::all_of(meshes, is_imported))
    return;

  meshes_.clear();
  for (const MeshReference& mesh : meshes) {
    if (is_imported(mesh)) continue;
    // A stamp that is taken before the import cannot miss a change that is made during it.
    auto& stamps = stamps_[mesh.file];
    for (auto& [file, stamp] : stamps) stamp = FileStamp::of(file);
    stamps[mesh.file] = FileStamp::of(mesh.file);
    const MeshFile& imported = files_.emplace(mesh.file, import_mesh_file(mesh.file, stop)).first->second;
    for (const std::filesystem::path& file : imported.sources.files()) stamps.try_emplace(file, FileStamp::of(file));
  }
  level_ = std::make_shared<Level>(place_meshes(project, files_));
  place_ = nullptr;
  meshes_ = meshes;
  part_rules_ = project.part_rules;
  leaves_ = door_leaves(project);
}

std::shared_ptr<const LoadedLevel> LevelLoader::load(const Project& project, const std::stop_token& stop) {
  update_level(project, stop);
  const WalkableSurface& walkable = floors_of(*level_).surface;
  std::vector<bool> is_reachable = floors_of(*level_).is_reachable;
  add_anchored_islands(walkable, *level_->geometry, floor_anchors(project), is_reachable);
  if (!place_ || is_reachable != is_reachable_) {
    is_reachable_ = std::move(is_reachable);
    place_ = std::make_shared<Place>(level_, part_of(walkable, is_reachable_));
    layout_settings_.reset();
  }
  if (layout_settings_ != project.bake) {
    layout_ = place_probes(part_of(walkable, is_reachable_), *level_, project.bake);
    layout_settings_ = project.bake;
  }
  const Scene scene = scene_of(level_, project);
  if (!scene_ || scene_->level != level_ || scene_->inputs != scene.inputs || scene_->engine != scene.engine)
    scene_ = scene;
  LoadedLevel loaded{scene_.value_or(scene), BakeRequest::of(project.bake), layout_, {}, place_};
  // Compute these cached results now, so that the UI thread does not have to.
  air_graph_of(*level_);
  static_cast<void>(loaded.scene.wall_losses());
  loaded.scene.survey(layout_);
  for (const std::string& name : level_->mesh.material_names) {
    loaded.materials.push_back(level_->material_named(name, project));
  }
  return std::make_shared<LoadedLevel>(std::move(loaded));
}

OtherBake::OtherBake(std::filesystem::path bake_file) : file(std::move(bake_file)), bake(read_verified_bake(file)) {
  Mesh mesh{{}, {}, {""}};
  for (size_t tile = 0; tile < bake.geometry->tile_count(); ++tile) {
    std::ranges::copy(bake.geometry->tile(tile).triangles, std::back_inserter(mesh.triangles));
  }
  if (mesh.triangles.empty()) fail_damaged(file, "it has no geometry");
  mesh.triangle_materials.resize(mesh.triangles.size());
  const auto level = std::make_shared<Level>(PlacedMeshes{mesh});
  place = std::make_shared<Place>(level, reachable_surface(*level, {}));
}

}  // namespace earshot
