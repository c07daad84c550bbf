#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/bytes.h"
#include "core/runtime/format/field_sample.h"

namespace earshot {

/// How a tile stores the differences between its codes and their predictions.
enum class TileCoding : uint8_t {
  range,  ///< An adaptive range coder, as in format 1. It is only read.
  tables  ///< Fixed tables, which are several times as fast to read.
};

/// Names the codes that a probe's stored samples hold, in their stored order. A bake records the layouts of its probes,
/// so a new field needs no new format: a field that a probe lacks gets its default value, and a field that this
/// version does not know is skipped.
class SampleLayout {
 public:
  /// The most codes in a stored sample. The codec works on that many and the reach at once.
  static constexpr size_t max_planes = 31;

  /// Which samples store a plane's code. The numbers are stored in bakes.
  enum class Presence : uint8_t {
    audible,
    hidden_else_zero,       ///< Samples in sight count as 0 when their neighbours are predicted.
    hidden_else_predicted,  ///< Samples in sight pass their own prediction on to their neighbours.
  };

  /// One code of every sample.
  struct Plane {
    std::string field;      ///< The field's name in `baked_fields`.
    uint8_t component = 0;  ///< Which of the field's codes the plane holds.
    Presence presence = Presence::audible;
    uint8_t first_prediction = 0;  ///< What the codec predicts for a tile's first audible sample.

    bool operator==(const Plane&) const = default;
  };

  /// Throws if there are more than max_planes.
  explicit SampleLayout(std::vector<Plane> planes, TileCoding coding = TileCoding::tables);

  /// Returns the layout that holds these fields. An engine lists the fields that it measures.
  static std::shared_ptr<const SampleLayout> holding(const std::vector<BakedField>& fields);

  /// Returns the layout that holds every field of `baked_fields`.
  static const std::shared_ptr<const SampleLayout>& current();

  [[nodiscard]] const std::vector<Plane>& planes() const { return planes_; }
  [[nodiscard]] TileCoding coding() const { return coding_; }

  /// Returns the plane that stores one of a FieldSample's codes, if there is one.
  [[nodiscard]] std::optional<size_t> plane_of(size_t code) const {
    return plane_of_code_[code] != absent ? std::optional<size_t>(plane_of_code_[code]) : std::nullopt;
  }

  /// Returns the plane's field, or null if this version does not know it.
  [[nodiscard]] const BakedFieldInfo* field_of(size_t plane) const { return fields_[plane]; }

  /// Returns the code that the plane stores for `sample`. A plane of an unknown field stores its first prediction.
  [[nodiscard]] uint8_t stored_code(const FieldSample& sample, size_t plane) const {
    const BakedFieldInfo* info = fields_[plane];
    return info != nullptr ? sample.code(info->field, planes_[plane].component) : planes_[plane].first_prediction;
  }

  /// Builds an audible sample from one stored code for each plane.
  template <typename Code>
  [[nodiscard]] FieldSample sample_of(Reach reach, const Code* stored) const {
    FieldSample sample{reach};
    const size_t count = reach == Reach::hidden ? code_places.count : code_places.blended_count;
    for (size_t code = 0; code < count; ++code) {
      sample.codes[code] =
          plane_of_code_[code] == absent ? defaults_[code] : static_cast<uint8_t>(stored[plane_of_code_[code]]);
    }
    return sample;
  }

  void write(ByteWriter& writer) const;
  static SampleLayout read(ByteReader& reader);

  /// These two store a single sample without compression: its reach, and then one byte for each plane.
  void write_sample(const FieldSample& sample, ByteWriter& writer) const;
  FieldSample read_sample(ByteReader& reader) const;

  bool operator==(const SampleLayout& other) const { return planes_ == other.planes_ && coding_ == other.coding_; }

 private:
  static constexpr uint8_t absent = 255;

  std::vector<Plane> planes_;
  TileCoding coding_;
  std::vector<const BakedFieldInfo*> fields_;
  std::array<uint8_t, code_places.count> plane_of_code_{};
  std::array<uint8_t, code_places.count> defaults_{};
};

static_assert(code_places.count <= SampleLayout::max_planes, "the tile codec has no room for this many fields");

using LayoutPointer = std::shared_ptr<const SampleLayout>;

}  // namespace earshot
