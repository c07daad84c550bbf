#pragma once

#include <cstdint>
#include <string_view>

namespace earshot {

/// XXH3, 64 bits. Stored in files, so it can never change.
uint64_t hash_bytes(std::string_view bytes, uint64_t seed = 0);

}  // namespace earshot
