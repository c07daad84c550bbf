#include "core/runtime/design/volume_index.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/base/error.h"
#include "core/base/float4.h"

namespace earshot {

VolumeIndex::VolumeIndex(std::vector<Volume> volumes, const std::shared_ptr<const RoomMap>& rooms)
    : volumes_(std::move(volumes)) {
  if (volumes_.size() > max_volumes) throw Error(fmt::format("a design may have at most {} volumes", max_volumes));
  std::ranges::stable_sort(volumes_, {}, &Volume::priority);
  for (Volume& volume : volumes_) {
    if (volume.shape == VolumeShape::room) volume = volume.placed_in(rooms);
  }
  std::vector<Box> reaches(volumes_.size());
  axes_.resize(volumes_.size());
  std::ranges::transform(volumes_, reaches.begin(), &Volume::reach);
  std::ranges::transform(volumes_, axes_.begin(), &Volume::axes);
  tree_ = BoxTree::build(reaches, 1, order_);
}

void VolumeIndex::mark_near(Vec3 listener, Vec3 source, Marks& marks) const {
  std::fill_n(marks.begin(), word_count(), 0);
  const Float4 one = lanes_of(listener);
  const Float4 other = lanes_of(source);
  tree_.search(
      [&](const Box& bounds) {
        const auto [min, max] = Box4::of(bounds);
        return !any_of((one < min) | (one > max)) || !any_of((other < min) | (other > max));
      },
      [&](uint32_t place) {
        marks[order_[place] / 64] |= uint64_t{1} << order_[place] % 64;
        return false;
      });
}

float VolumeIndex::weight_of(size_t number, Vec3 listener, Vec3 source) const {
  const Volume& volume = volumes_[number];
  const auto at = [&](Vec3 point) { return volume.weight_at_local((point - volume.center) * axes_[number]); };
  if (volume.applies_to == AppliesTo::listener) return at(listener);
  if (volume.applies_to == AppliesTo::source) return at(source);
  return volume.applies_to == AppliesTo::either ? std::max(at(listener), at(source))
                                                : std::min(at(listener), at(source));
}

}  // namespace earshot
