#include "core/runtime/format/sample_layout.h"

#include <stdexcept>

namespace earshot {
namespace {

/// This is added to the stored count of planes for TileCoding::tables.
constexpr uint8_t tables_mark = 128;

SampleLayout::Presence presence_of(const BakedFieldInfo& info) {
  using enum SampleLayout::Presence;
  if (info.blends_codes()) return audible;
  return info.blend == FieldBlend::direction ? hidden_else_predicted : hidden_else_zero;
}

}  // namespace

SampleLayout::SampleLayout(std::vector<Plane> planes, TileCoding coding)
    : planes_(std::move(planes)), coding_(coding), fields_(planes_.size()) {
  if (planes_.size() > max_planes) throw std::length_error("a sample layout has too many planes");
  plane_of_code_.fill(absent);
  for (const BakedFieldInfo& info : baked_fields) {
    const size_t first = code_places.first[info.field];
    std::fill_n(defaults_.begin() + first, info.code_count(), info.quantizer.code_of(info.default_value));
    for (size_t plane = 0; plane < planes_.size(); ++plane) {
      if (planes_[plane].field != info.name || planes_[plane].component >= info.code_count()) continue;
      fields_[plane] = &info;
      plane_of_code_.at(first + planes_[plane].component) = static_cast<uint8_t>(plane);
    }
  }
}

LayoutPointer SampleLayout::holding(const std::vector<BakedField>& fields) {
  std::vector<Plane> planes;
  for (const BakedField field : fields) {
    const BakedFieldInfo& info = info_of(field);
    for (size_t component = 0; component < info.code_count(); ++component) {
      planes.push_back({std::string(info.name), static_cast<uint8_t>(component), presence_of(info),
                        info.quantizer.code_of(info.default_value)});
    }
  }
  return std::make_shared<SampleLayout>(std::move(planes));
}

const LayoutPointer& SampleLayout::current() {
  static const LayoutPointer layout = [] {
    std::vector<BakedField> fields(baked_fields.size());
    std::ranges::transform(baked_fields, fields.begin(), &BakedFieldInfo::field);
    return holding(fields);
  }();
  return layout;
}

void SampleLayout::write(ByteWriter& writer) const {
  writer.put(static_cast<uint8_t>(planes_.size() + (coding_ == TileCoding::tables ? tables_mark : 0)));
  for (const Plane& plane : planes_) {
    writer.put_list(plane.field);
    writer.put(plane.component);
    writer.put(plane.presence);
    writer.put(plane.first_prediction);
  }
}

SampleLayout SampleLayout::read(ByteReader& reader) {
  const auto count = reader.get<uint8_t>();
  std::vector<Plane> planes(count % tables_mark);
  reader.require(planes.size() <= max_planes, "its samples have too many fields");
  for (Plane& plane : planes) {
    plane = {reader.get_text(), reader.get<uint8_t>(), reader.get<Presence>(), reader.get<uint8_t>()};
    reader.require(plane.presence <= Presence::hidden_else_predicted, "a field's description is out of range");
  }
  return SampleLayout(std::move(planes), count >= tables_mark ? TileCoding::tables : TileCoding::range);
}

void SampleLayout::write_sample(const FieldSample& sample, ByteWriter& writer) const {
  writer.put(sample.reach);
  for (size_t plane = 0; plane < planes_.size(); ++plane) writer.put(stored_code(sample, plane));
}

FieldSample SampleLayout::read_sample(ByteReader& reader) const {
  const FieldSample bare{reader.get<Reach>()};
  const std::span<const char> stored = reader.get_bytes(planes_.size());
  return bare.is_audible() ? sample_of(bare.reach, stored.data()) : bare;
}

}  // namespace earshot
