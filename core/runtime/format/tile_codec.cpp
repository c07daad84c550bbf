#include "core/runtime/format/tile_codec.h"

#include <stdexcept>
#include "core/runtime/format/range_coder.h"
#include "core/runtime/format/residual_coder.h"

namespace earshot {
namespace {

// Each of the next three classes has a range coder for the reaches and the places of the half steps, and codes the
// residuals of one sample in residuals_of().

class TileStreamWriter {
 public:
  explicit TileStreamWriter(const SampleLayout& layout) : lanes(layout), layout_(layout) {}

  SampleLanes residuals_of(const FieldSample& sample, Reach reach, const SamplePrediction& prediction) {
    const std::span<const uint8_t> all_lanes = lanes.stored_for(Reach::hidden);
    SampleLanes residuals{};
    for (size_t plane = 0; plane < all_lanes.size(); ++plane) {
      if (reach != Reach::hidden && layout_.planes()[plane].presence != SampleLayout::Presence::audible) continue;
      const uint8_t lane = all_lanes[plane];
      const uint8_t code = layout_.stored_code(sample, plane);
      const BakedFieldInfo* field = layout_.field_of(plane);
      if (std::abs(code - prediction.expected[lane]) == 1 && field != nullptr && has_slack(sample, *field)) continue;
      residuals[lane] = prediction.residual_of(lane, code);
    }
    residuals_.add(reach, prediction.contexts, residuals);
    return residuals;
  }

  std::string finish() {
    const std::string range_coded = coder.finish();
    ByteWriter writer;
    writer.put(static_cast<uint16_t>(range_coded.size()));
    return writer.bytes() + range_coded + residuals_.finish();
  }

  LaneMap lanes;
  RangeEncoder coder;

 private:
  const SampleLayout& layout_;
  ResidualWriter residuals_{lanes};
};

class TileStreamReader {
 public:
  TileStreamReader(std::string_view bytes, const SampleLayout& layout)
      : TileStreamReader(bytes.substr(std::min<size_t>(bytes.size(), 2)), range_coded_size(bytes), layout) {}

  SampleLanes residuals_of(const FieldSample& /*unknown*/, Reach reach, const SamplePrediction& prediction) {
    return residuals_.read(reach, prediction.contexts);
  }

  LaneMap lanes;
  RangeDecoder coder;

 private:
  TileStreamReader(std::string_view streams, size_t first_size, const SampleLayout& layout)
      : lanes(layout),
        coder(streams.substr(0, first_size)),
        residuals_(streams.substr(std::min(first_size, streams.size())), lanes) {}

  static size_t range_coded_size(std::string_view bytes) {
    return bytes.size() < 2 ? 0 : static_cast<uint8_t>(bytes[0]) + 256 * static_cast<uint8_t>(bytes[1]);
  }

  ResidualReader residuals_;
};

/// Reads TileCoding::range, in which the residuals are part of the range coder's stream.
class RangeStreamReader {
 public:
  RangeStreamReader(std::string_view bytes, const SampleLayout& layout) : lanes(layout), coder(bytes) {
    constexpr std::array<float, SamplePrediction::context_count> zero_chances{0.85F, 0.7F,  0.65F, 0.45F, 0.45F,
                                                                              0.4F,  0.25F, 0.25F, 0.45F, 0.15F};
    for (const uint8_t lane : lanes.stored_for(Reach::hidden)) {
      for (size_t context = 0; context < zero_chances.size(); ++context)
        models_[lane][context].is_zero = BitModel(zero_chances[context]);
    }
  }

  SampleLanes residuals_of(const FieldSample& /*unknown*/, Reach reach, const SamplePrediction& prediction) {
    RangeDecoder reading = coder;  // A copy stays in registers.
    SampleLanes residuals{};
    for (const uint8_t lane : lanes.stored_for(reach)) {
      Models& models = models_[lane][prediction.contexts[lane]];
      if (reading.code(models.is_zero, false)) continue;
      const int sign = reading.code(models.is_positive, false) ? 1 : -1;
      residuals[lane] = static_cast<uint8_t>(sign * code_size(reading, 0, models.is_larger));
    }
    coder = reading;
    return residuals;
  }

  LaneMap lanes;
  RangeDecoder coder;

 private:
  struct Models {
    BitModel is_zero;
    BitModel is_positive{0.6F};
    std::array<BitModel, 10> is_larger{BitModel(0.25F)};
  };

  std::array<std::array<Models, SamplePrediction::context_count>, SampleLanes().size()> models_;
};

/// The probabilities for coding a sample's reach as a change from the previous sample's.
struct ReachModels {
  BitModel changes{0.2F};
  BitModel is_across;  ///< Whether the change is between audible and inaudible.
  BitModel is_odd;     ///< Whether the lowest bit of the reach changes too.
};

/// Encodes or decodes one tile, as `Stream` decides, so that the two directions cannot drift apart.
template <typename Stream>
class TileCoder {
 public:
  explicit TileCoder(Stream& stream) : stream_(stream), last_(stream.lanes.first_prediction()) {}

  /// Codes the next layer of samples, or after those the half steps. Returns whether more of the tile is left.
  bool code_next_part(FieldTile& tile) {
    if (layer_ == tile_shape.size.z) {
      code_half_steps(tile.half_steps);
      return false;
    }
    IndexBox{{0, 0, layer_++}, {tile_shape.size.x, tile_shape.size.y, 1}}.for_each([&](Int3 point) {
      FieldSample& sample = tile.samples[tile_shape.offset_of(point)];
      const size_t place = CodedSamples::place_of(point);
      const int around = coded_.reaches_around(place);
      const Reach reach =
          code_reach(sample.reach,
                     point.x * point.y * point.z == 0 ? 64 + (around & 3) + 4 * static_cast<int>(last_reach_) : around);
      if (reach < Reach::in_sight) {
        coded_[place][0] = static_cast<uint8_t>(reach);
        sample = {reach};
      } else {
        code_audible(reach, coded_.predict(place, last_), sample);
        coded_[place] = last_;
      }
    });
    return true;
  }

 private:
  Reach code_reach(Reach reach, int context) {
    ReachModels& models = reach_models_[context];
    if (stream_.coder.code(models.changes, reach != last_reach_)) {
      const int change = static_cast<int>(reach) ^ static_cast<int>(last_reach_);
      const bool is_across = stream_.coder.code(models.is_across, change >= 2);
      const bool is_odd = !is_across || stream_.coder.code(models.is_odd, (change & 1) != 0);
      last_reach_ = static_cast<Reach>(static_cast<int>(last_reach_) ^ (is_across ? 2 : 0) ^ (is_odd ? 1 : 0));
    }
    return last_reach_;
  }

  void code_audible(Reach reach, const SamplePrediction& prediction, FieldSample& sample) {
    last_ = stream_.lanes.completed(reach, prediction.codes_of(stream_.residuals_of(sample, reach, prediction)));
    sample = stream_.lanes.sample_of(reach, last_);
  }

  void code_half_steps(std::vector<FieldTile::HalfStepSample>& half_steps) {
    std::array<BitModel, 13> count_models;
    std::array<BitModel, 13> gap_models;
    half_steps.resize(
        std::min<size_t>(code_size(stream_.coder, static_cast<int>(half_steps.size()) + 1, count_models) - 1,
                         FieldTile::half_step_shape.count()));
    int place = -1;
    for (FieldTile::HalfStepSample& half_step : half_steps) {
      place += code_size(stream_.coder, half_step.place - place, gap_models);
      half_step.place = static_cast<uint16_t>(place);
      const Reach reach = code_reach(half_step.sample.reach, 80);
      if (reach < Reach::in_sight) {
        half_step.sample = {reach};
      } else {
        code_audible(reach, SamplePrediction::repeating(last_), half_step.sample);
      }
    }
  }

  Stream& stream_;
  int layer_ = 0;
  CodedSamples coded_;
  SampleLanes last_;  ///< The audible sample that was coded last.
  Reach last_reach_ = Reach::none;
  std::array<ReachModels, 81> reach_models_;
};

template <typename Stream>
class DecoderOf final : public TileDecoder {
 public:
  DecoderOf(std::string bytes, const SampleLayout& layout) : bytes_(std::move(bytes)), stream_(bytes_, layout) {}

  bool decode_next_part(FieldTile& tile) override { return coder_.code_next_part(tile); }

 private:
  std::string bytes_;
  Stream stream_;
  TileCoder<Stream> coder_{stream_};
};

}  // namespace

std::string encode_tile(FieldTile tile, const SampleLayout& layout) {
  if (layout.coding() != TileCoding::tables) throw std::logic_error("tiles are written only with tables");
  TileStreamWriter stream(layout);
  TileCoder coder(stream);
  while (coder.code_next_part(tile)) {
  }
  return stream.finish();
}

std::unique_ptr<TileDecoder> make_tile_decoder(std::string bytes, const SampleLayout& layout) {
  if (layout.coding() == TileCoding::range)
    return std::make_unique<DecoderOf<RangeStreamReader>>(std::move(bytes), layout);
  return std::make_unique<DecoderOf<TileStreamReader>>(std::move(bytes), layout);
}

void decode_tile(std::string_view bytes, const SampleLayout& layout, FieldTile& tile) {
  make_tile_decoder(std::string(bytes), layout)->decode_rest(tile);
}

bool has_slack(const FieldSample& sample, const BakedFieldInfo& field) {
  if (field.slack == FieldSlack::never || sample.value(BakedField::reflected) >= -30) return false;
  return field.slack == FieldSlack::where_faint ||
         (sample.reach == Reach::hidden && sample.value(BakedField::initial) < -15);
}

}  // namespace earshot
