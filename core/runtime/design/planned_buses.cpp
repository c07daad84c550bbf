#include "core/runtime/design/planned_buses.h"

#include <algorithm>

namespace earshot {

size_t BusPlan::number_of(const std::string& name) const {
  return static_cast<size_t>(std::ranges::find(names, name) - names.begin()) % names.size();
}

float BusPlan::gain_through(size_t bus) const {
  float gain = buses[bus].is_heard ? buses[0].gain : 0;
  for (; bus != 0; bus = buses[bus].parent) gain *= buses[bus].gain;
  return gain;
}

}  // namespace earshot
