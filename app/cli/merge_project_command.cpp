#include "app/cli/commands.h"
#include "core/project/project_file.h"
#include "core/project/project_merge.h"

namespace earshot {

void run_merge_project(const MergeProjectOptions& options) {
  Warnings unknown_keys;
  const auto load = [&](const std::filesystem::path& file) { return load_project(file, unknown_keys); };
  try {
    save_project(merge_projects(load(options.base), load(options.ours), load(options.theirs)), options.ours);
  } catch (const Error& problem) {
    throw Error(std::string(problem.what()) + "; nothing was merged");
  }
}

}  // namespace earshot
