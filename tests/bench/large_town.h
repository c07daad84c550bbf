#pragma once

#include <filesystem>

namespace earshot {

/// The project of a baked town, made once. At `times` 1 it has 500,000 triangles, 1,000 probes, 200 sources and 100
/// volumes. Its probes are moved copies of one, since simulating ten thousand takes hours.
std::filesystem::path large_town(int times);

}  // namespace earshot
