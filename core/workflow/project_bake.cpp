#include "core/workflow/project_bake.h"

#include "core/base/os/files.h"
#include "core/project/file/output_guard.h"
#include "core/project/file/project_file.h"

namespace earshot {
namespace fs = std::filesystem;

std::vector<fs::path> bake_files_of(const fs::path& project_file) {
  std::vector files{bake_file_of(project_file)};
  if (is_read_only_folder(absolute_file(project_file).parent_path()))
    files.push_back(cached_bake_file_of(project_file));
  return files;
}

BakeTarget bake_target_of(const Project& project, const fs::path& project_file, const std::optional<fs::path>& named) {
  const fs::path beside = bake_file_of(project_file);
  const fs::path cached = cached_bake_file_of(project_file);
  BakeTarget target{beside, true, {cached}};
  if (named) {
    target = {*named, absolute_file(*named) == absolute_file(beside)};
  } else if (bake_files_of(project_file).back() == cached) {
    target = {cached, true, {beside}};
    std::error_code reported_by_the_write;
    fs::create_directories(cached.parent_path(), reported_by_the_write);
  }
  OutputGuard(project, project_file).check(target.file, OutputKind::bake);
  return target;
}

std::vector<FoundBake> read_bakes(std::span<const fs::path> files, Warnings& warnings) {
  std::vector<FoundBake> found;
  Warnings problems;
  for (const fs::path& file : files) {
    try {
      if (const std::optional<Bake> bake = read_bake_if_present(file)) found.push_back({file, *bake});
    } catch (const Error& problem) {
      problems.emplace_back(problem.what());
    }
  }
  if (found.empty() && !problems.empty()) throw Error(problems.front());
  std::ranges::copy(problems, std::back_inserter(warnings));
  if (found.size() == 2 && write_time_of(found[0].file) < write_time_of(found[1].file)) std::swap(found[0], found[1]);
  return found;
}

const FoundBake* best_bake(std::span<const FoundBake> found, const Scene& scene) {
  const auto best = std::ranges::max_element(found, {}, [&](const FoundBake& one) {
    size_t valid = 0;
    size_t fineness = 0;
    for (const ProbePointer& probe : one.bake.probes) {
      if (!scene.fits(probe)) continue;
      ++valid;
      fineness += static_cast<size_t>(probe->summary().quality);
    }
    return std::tuple(changes_since(one.bake, scene).empty(), valid, fineness);
  });
  return best != found.end() ? &*best : nullptr;
}

}  // namespace earshot
