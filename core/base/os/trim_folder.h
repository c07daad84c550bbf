#pragma once

#include <filesystem>
#include <string_view>

namespace earshot {

/// Deletes the files with this extension that were written longest ago, until the rest fit the budget.
void trim_folder(const std::filesystem::path& folder, std::string_view extension, uintmax_t budget_bytes);

}  // namespace earshot
