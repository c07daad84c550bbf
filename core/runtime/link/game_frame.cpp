#include "core/runtime/link/game_frame.h"

#include "core/base/hash.h"
#include "core/base/utf8_cut.h"
#include "core/runtime/design_json/design_sections.h"

namespace earshot {
namespace {

void put_name(std::string_view name, ByteWriter& writer) {
  writer.put_list(cut_to_bytes(name, max_frame_name_bytes));
}

template <typename Item, typename Put>
void put_items(const std::vector<Item>& items, size_t most, ByteWriter& writer, const Put& put) {
  const std::span kept = std::span(items).first(std::min(items.size(), most));
  writer.put(static_cast<uint32_t>(kept.size()));
  std::ranges::for_each(kept, put);
}

void put_level(const FrameLevel& level, ByteWriter& writer) {
  writer.put(level.place);
  writer.put(std::array{level.handle, level.geometry_hash, level.bake_hash, level.design_hash});
  put_items(level.doors, max_doors, writer, [&](const FrameLevel::DoorSetting& door) {
    put_name(door.door, writer);
    writer.put(door.open);
  });
  put_items(level.states, max_frame_states, writer, [&](const FrameLevel::StateSetting& state) {
    put_name(state.name, writer);
    writer.put(state.level);
    writer.put(static_cast<uint8_t>(state.is_on));
  });
}

void put_emitter(const FrameEmitter& emitter, ByteWriter& writer) {
  const EmitterTraits& traits = *emitter.input.traits;
  writer.put(emitter.input.handle);
  writer.put(std::array{emitter.input.position, emitter.input.forward});
  writer.put(std::array{emitter.input.gain_db, emitter.dry_db, emitter.wet_db, emitter.age_s});
  put_name(traits.name, writer);
  put_name(traits.category, writer);
  writer.put(std::array{traits.lowpass_hz, traits.highpass_hz, traits.cone_inner_deg, traits.cone_outer_deg,
                        traits.cone_outer_db, traits.cone_outer_lowpass_hz});
}

/// Reads the parts of a frame, and checks each.
class FrameReader {
 public:
  explicit FrameReader(ByteReader& reader) : reader_(reader) {}

  float number(float low, float high) {
    const auto value = reader_.get<float>();
    reader_.require(value >= low && value <= high, "a number is out of range");
    return value;
  }

  Vec3 vector(float limit) { return Vec3{number(-limit, limit), number(-limit, limit), number(-limit, limit)}; }

  Placement placement() { return {vector(2 * max_coordinate_m), glm::mat3{vector(2), vector(2), vector(2)}}; }

  std::string name() {
    std::string text = reader_.get_text();
    reader_.require(text.size() <= max_frame_name_bytes, "a name is too long");
    return printable(text);
  }

  template <typename Read>
  auto items(size_t most, const Read& read) {
    std::vector<decltype(read())> all;
    const size_t count = reader_.get<uint32_t>();
    reader_.require(count <= most, "a list is too long");
    while (all.size() < count) all.push_back(read());
    return all;
  }

  FrameLevel level() {
    const Placement place = placement();
    const auto [handle, geometry_hash, bake_hash, design_hash] = reader_.get<std::array<uint64_t, 4>>();
    return {handle,
            place,
            geometry_hash,
            bake_hash,
            design_hash,
            items(max_doors,
                  [&] {
                    return FrameLevel::DoorSetting{name(), number(0, 1)};
                  }),
            items(max_frame_states, [&] {
              return FrameLevel::StateSetting{name(), number(0, 1), reader_.get<uint8_t>() != 0};
            })};
  }

  FrameEmitter emitter() {
    const auto level_db = [&] { return number(-1000, 1000); };
    const auto cutoff_hz = [&] { return number(0, 1e6F); };
    FrameEmitter read{{reader_.get<SceneHandle>(), vector(2 * max_coordinate_m), vector(2), level_db()},
                      level_db(),
                      level_db(),
                      number(0, 1e30F)};
    read.input.traits = std::make_shared<EmitterTraits>(EmitterTraits{
        name(), name(), cutoff_hz(), cutoff_hz(), number(0, 360), number(0, 360), level_db(), cutoff_hz()});
    return read;
  }

 private:
  ByteReader& reader_;
};

/// Returns an object's JSON without the keys that do not change the sound.
Json audible_part_of(Json object) {
  for (const char* key : {"leaf", "cycle_s", "material"}) object.erase(key);
  return object;
}

}  // namespace

void GameFrame::write(ByteWriter& writer) const {
  writer.put(time_s);
  writer.put(listener);
  writer.put(update_ms);
  writer.put(cache_bytes);
  put_items(levels, max_frame_levels, writer, [&](const FrameLevel& level) { put_level(level, writer); });
  put_items(emitters, max_frame_emitters, writer, [&](const FrameEmitter& emitter) { put_emitter(emitter, writer); });
}

GameFrame GameFrame::read(ByteReader& reader) {
  FrameReader parts(reader);
  GameFrame frame{reader.get<double>(),
                  parts.placement(),
                  parts.number(0, 1e30F),
                  reader.get<uint64_t>(),
                  parts.items(max_frame_levels, [&] { return parts.level(); }),
                  parts.items(max_frame_emitters, [&] { return parts.emitter(); })};
  reader.require(frame.time_s >= 0 && frame.time_s < 1e12, "a time is out of range");
  return frame;
}

uint64_t fingerprint_of(const Design& design) {
  Json all{write_list(design.volumes(), write_volume),
           write_list(design.doors(), [](const Door& door) { return audible_part_of(write_door(door)); }),
           write_table(design.states(), write_state), write_table(design.echoes(), write_echo)};
  for (const FullCategory& category : design.categories()) {
    all.push_back({category.lineage, category.settings.values, category.fallbacks.values, category.echo,
                   category.estimates_muffling, write_list(category.curves, [](const FullCategory::OwnedCurve& owned) {
                     return write_curve(owned.curve);
                   })});
  }
  for (const ReverbBus& bus : design.reverb().buses()) {
    const ReverbSlot& slot = design.reverb().slot_of(bus);
    all.push_back({design.name_of(bus), slot.decay_s, slot.keep_tone, path_to_utf8(slot.response.filename())});
  }
  return hash_bytes(format_json_line(all));
}

}  // namespace earshot
