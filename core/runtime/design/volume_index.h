#pragma once

#include <bit>
#include <span>
#include "core/runtime/design/volume.h"
#include "core/runtime/geometry/box_tree.h"

namespace earshot {

/// Finds the volumes that reach a listener or a source, without allocating.
class VolumeIndex {
 public:
  /// Volumes that are rooms are placed in `rooms`. Throws if there are more than max_volumes volumes.
  VolumeIndex(std::vector<Volume> volumes, const std::shared_ptr<const RoomMap>& rooms);

  /// Returns the volumes sorted by rising priority. Volumes of equal priority keep their original order.
  [[nodiscard]] const std::vector<Volume>& volumes() const { return volumes_; }

  /// Calls `visit(number)` with the index in volumes() of each volume whose bounds contain the listener or the source,
  /// in rising order.
  template <typename Visit>
  void for_each_near(Vec3 listener, Vec3 source, const Visit& visit) const {
    Marks marks;
    mark_near(listener, source, marks);
    for (size_t word = 0; word < word_count(); ++word) {
      for (uint64_t bits = marks[word]; bits != 0; bits &= bits - 1) visit(64 * word + std::countr_zero(bits));
    }
  }

  /// Returns a volume's weight, from 0 to 1, for these positions, according to its Volume::applies_to.
  [[nodiscard]] float weight_of(size_t number, Vec3 listener, Vec3 source) const;

 private:
  using Marks = std::array<uint64_t, max_volumes / 64>;

  [[nodiscard]] size_t word_count() const { return (volumes_.size() + 63) / 64; }
  void mark_near(Vec3 listener, Vec3 source, Marks& marks) const;

  std::vector<Volume> volumes_;
  std::vector<glm::mat3> axes_;
  std::vector<uint32_t> order_;
  BoxTree tree_;
};

}  // namespace earshot
