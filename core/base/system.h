// What the standard library cannot ask of the operating system.
#pragma once

#include <filesystem>
#include <system_error>

namespace earshot {

std::filesystem::path program_folder();

/// Earshot's folder in this user's cache. It may not exist yet.
std::filesystem::path user_cache_folder();

std::error_code flush_to_disk(const std::filesystem::path& file);

/// Lets the window and the sound go before the calling thread.
void lower_thread_priority();

}  // namespace earshot
