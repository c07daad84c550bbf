#include "core/runtime/format/tile_codec.h"

#include <cstddef>
#include <span>

#include "core/runtime/format/range_coder.h"

namespace earshot {
namespace {

/// What the neighbours that are already coded predict for each lane of a sample.
template <typename Lanes>
struct Prediction {
  /// Contexts 0 to 7 tell how much the neighbours disagree, and whether the prediction lies near the middle of two
  /// codes. Context 8 is for a sample with one audible neighbour, and 9 for a sample with none.
  static constexpr size_t context_count = 10;

  Lanes expected{};
  Lanes toward{};  ///< -1 or 1: the side of `expected` on which the prediction lay before it was rounded.
  Lanes contexts{};

  /// Rounds a prediction that is given in sixths of a code. `contexts` must already hold the neighbours' disagreement.
  void round(const Lanes& sixths) {
#pragma GCC unroll 1
    for (size_t k = 0; k < sixths.size(); ++k) {
      const int16_t value = std::clamp<int16_t>(sixths[k], 0, 6 * 255);
      expected[k] = static_cast<int16_t>(static_cast<uint16_t>(value + 3) / 6);
      const auto rest = static_cast<int16_t>(value - 6 * expected[k]);
      toward[k] = rest < 0 ? -1 : 1;
      contexts[k] += static_cast<int16_t>(contexts[k] < 8 && rest * rest > 1);
    }
  }
};

/// The probabilities for coding a sample's reach as a change from the previous sample's.
struct ReachModels {
  BitModel changes{0.2F};
  BitModel is_across;  ///< Whether the change is between audible and inaudible.
  BitModel is_odd;     ///< Whether the lowest bit of the reach changes too.
};

/// The probabilities for coding the difference between a code and its prediction.
struct DifferenceModels {
  BitModel is_zero;
  BitModel is_toward{0.6F};  ///< Whether the difference has the sign of Prediction::toward.
  std::array<BitModel, 10> is_larger{BitModel(0.25F)};
};

/// Encodes or decodes one tile, as `Coder` decides, so that the two directions cannot drift apart. A sample is held in
/// `Width` lanes, which the compiler works on at once: lane 0 is the reach, and the layout's planes follow it.
template <typename Coder, size_t Width>
class TileCoder {
 public:
  TileCoder(Coder coder, const SampleLayout& layout)
      : coder_(std::move(coder)), layout_(layout), lane_count_(1 + layout.planes().size()) {
    constexpr std::array<float, Predicted::context_count> zero_chances{0.85F, 0.7F,  0.65F, 0.45F, 0.45F,
                                                                       0.4F,  0.25F, 0.25F, 0.45F, 0.15F};
    for (size_t lane = 1; lane < lane_count_; ++lane) {
      last_.at(lane) = layout.planes()[lane - 1].first_prediction;
      presences_[lane] = layout.planes()[lane - 1].presence;
      for (size_t context = 0; context < zero_chances.size(); ++context) {
        models_[lane][context].is_zero = BitModel(zero_chances[context]);
      }
    }
  }

  /// Codes the next layer of samples, or after those the half steps. Returns whether more of the tile is left.
  bool code_next_part(FieldTile& tile) {
    if (layer_ == tile_shape.size.z) {
      code_half_steps(tile.half_steps);
      return false;
    }
    IndexBox{{0, 0, layer_++}, {tile_shape.size.x, tile_shape.size.y, 1}}.for_each([&](Int3 point) {
      FieldSample& sample = tile.samples[tile_shape.offset_of(point)];
      const size_t place = padded.offset_of(point);
      const int around =
          known_[place - steps[0]][0] + 4 * known_[place - steps[1]][0] + 16 * known_[place - steps[2]][0];
      const Reach reach =
          code_reach(sample.reach,
                     point.x * point.y * point.z == 0 ? 64 + (around & 3) + 4 * static_cast<int>(last_reach_) : around);
      known_[place][0] = static_cast<int16_t>(reach);
      if (reach < Reach::in_sight) {
        sample = {reach};
      } else {
        known_[place] = last_ = code_lanes(sample, reach, predict_at(place));
        sample = layout_.sample_of(reach, &last_[1]);
      }
    });
    return true;
  }

  Coder& coder() { return coder_; }

 private:
  using Lanes = std::array<int16_t, Width>;
  using Predicted = Prediction<Lanes>;
  using Presence = SampleLayout::Presence;

  /// The tile with a border of unreached samples on its three low sides, so that every sample has earlier neighbours.
  static constexpr IndexBox padded{{-1, -1, -1}, {tile_shape.size.x + 1, tile_shape.size.y + 1, tile_shape.size.z + 1}};
  static constexpr std::array<size_t, 3> steps{1, padded.size.x, size_t{padded.size.x} * padded.size.y};

  Reach code_reach(Reach reach, int context) {
    ReachModels& models = reach_models_[context];
    if (coder_.code(models.changes, reach != last_reach_)) {
      const int change = static_cast<int>(reach) ^ static_cast<int>(last_reach_);
      const bool is_across = coder_.code(models.is_across, change >= 2);
      const bool is_odd = !is_across || coder_.code(models.is_odd, (change & 1) != 0);
      last_reach_ = static_cast<Reach>(static_cast<int>(last_reach_) ^ (is_across ? 2 : 0) ^ (is_odd ? 1 : 0));
    }
    return last_reach_;
  }

  [[nodiscard]] bool is_audible(size_t place) const { return known_[place][0] >= static_cast<int>(Reach::in_sight); }

  [[nodiscard]] Predicted predict_from_last() const {
    Predicted prediction{last_};
    prediction.toward.fill(1);
    prediction.contexts.fill(9);
    return prediction;
  }

  /// Predicts a sample as the mean of its three earlier neighbours, plus half of their rise from the three diagonal
  /// neighbours before them.
  [[nodiscard]] Predicted predict_at(size_t place) const {
    std::array<const Lanes*, 3> near{};
    size_t count = 0;
    for (const size_t step : steps) {
      if (is_audible(place - step)) near[count++] = &known_[place - step];
    }
    if (count == 0) return predict_from_last();
    const Lanes a = *near[0];
    const Lanes b = *near[count > 1 ? 1 : 0];
    const Lanes c = *near[count - 1];
    const std::array diagonals{place - steps[0] - steps[1], place - steps[0] - steps[2], place - steps[1] - steps[2]};
    const int16_t of_slope =
        count == 3 && is_audible(diagonals[0]) && is_audible(diagonals[1]) && is_audible(diagonals[2]) ? 1 : 0;
    const int16_t of_a = count == 2 ? 3 : 2 + of_slope;
    const int16_t of_c = count == 2 ? 0 : 2 + of_slope;
    const int16_t when_alone = count == 1 ? 8 : 0;
    Predicted prediction;
    Lanes sixths{};
#pragma GCC unroll 1
    for (size_t k = 0; k < a.size(); ++k) {
      const int before = known_[diagonals[0]][k] + known_[diagonals[1]][k] + known_[diagonals[2]][k];
      sixths[k] = static_cast<int16_t>(of_a * (a[k] + b[k]) + of_c * c[k] - of_slope * before);
      const int16_t low = std::min(a[k], b[k]);
      const int16_t high = std::max(a[k], b[k]);
      const auto spread = static_cast<int16_t>(std::max(high, c[k]) - std::min(low, c[k]));
      prediction.contexts[k] =
          static_cast<int16_t>(when_alone + (spread > 0 ? 2 : 0) + (spread > 1 ? 2 : 0) + (spread > 3 ? 2 : 0));
    }
    prediction.round(sixths);
    return prediction;
  }

  Lanes code_lanes(const FieldSample& sample, Reach reach, const Predicted& prediction) {
    Lanes lanes{static_cast<int16_t>(reach)};
    for (size_t lane = 1; lane < lane_count_; ++lane) {
      const int expected = prediction.expected[lane];
      if (reach != Reach::hidden && presences_[lane] != Presence::audible) {
        if (presences_[lane] == Presence::hidden_else_predicted) lanes[lane] = prediction.expected[lane];
        continue;
      }
      const int toward = prediction.toward[lane];
      const int difference = Coder::is_reading ? 0 : toward * difference_to_store(sample, lane - 1, expected);
      lanes[lane] = static_cast<uint8_t>(
          expected + toward * code_difference(difference, models_[lane][prediction.contexts[lane]]));
    }
    return lanes;
  }

  [[nodiscard]] int difference_to_store(const FieldSample& sample, size_t plane, int expected) const {
    const int difference = layout_.stored_code(sample, plane) - expected;
    const BakedFieldInfo* field = layout_.field_of(plane);
    return std::abs(difference) == 1 && field != nullptr && has_slack(sample, *field) ? 0 : difference;
  }

  int code_difference(int difference, DifferenceModels& models) {
    if (coder_.code(models.is_zero, difference == 0)) return 0;
    const int sign = coder_.code(models.is_toward, difference > 0) ? 1 : -1;
    return sign * code_size(std::abs(difference), models.is_larger);
  }

  /// Codes a number from 1 upward as an Elias gamma code: its count of bits, and then every bit but the leading one.
  int code_size(int size, std::span<BitModel> is_larger) {
    size_t bits = 0;
    while (bits < is_larger.size() && coder_.code(is_larger[bits], (size >> (bits + 1)) != 0)) ++bits;
    int coded = 1;
    while (bits-- > 0) {
      BitModel even(coded == 1 ? 0.35F : 0.5F);
      coded = 2 * coded + static_cast<int>(coder_.code(even, (size >> bits & 1) != 0));
    }
    return coded;
  }

  void code_half_steps(std::vector<FieldTile::HalfStepSample>& half_steps) {
    std::array<BitModel, 13> count_models;
    std::array<BitModel, 13> gap_models;
    half_steps.resize(std::min<size_t>(code_size(static_cast<int>(half_steps.size()) + 1, count_models) - 1,
                                       FieldTile::half_step_shape.count()));
    int place = -1;
    for (FieldTile::HalfStepSample& half_step : half_steps) {
      place += code_size(half_step.place - place, gap_models);
      const Reach reach = code_reach(half_step.sample.reach, 80);
      if (reach >= Reach::in_sight) last_ = code_lanes(half_step.sample, reach, predict_from_last());
      half_step = {static_cast<uint16_t>(place),
                   reach >= Reach::in_sight ? layout_.sample_of(reach, &last_[1]) : FieldSample{reach}};
    }
  }

  Coder coder_;
  const SampleLayout& layout_;
  size_t lane_count_;
  int layer_ = 0;
  std::array<Presence, Width> presences_{};
  std::array<Lanes, steps[2] * padded.size.z> known_{};
  Lanes last_{};  ///< The audible sample that was coded last.
  Reach last_reach_ = Reach::none;
  std::array<ReachModels, 81> reach_models_;
  std::array<std::array<DifferenceModels, Predicted::context_count>, Width> models_;
};

/// A layout with fewer planes than this is decoded in this many lanes. The width affects only the speed, never the
/// bytes.
constexpr size_t narrow_width = 16;
constexpr size_t full_width = 1 + SampleLayout::max_planes;

template <size_t Width>
class DecoderOfWidth final : public TileDecoder {
 public:
  DecoderOfWidth(std::string bytes, const SampleLayout& layout)
      : bytes_(std::move(bytes)), coder_(RangeDecoder(bytes_), layout) {}

  bool decode_next_part(FieldTile& tile) override { return coder_.code_next_part(tile); }

 private:
  std::string bytes_;
  TileCoder<RangeDecoder, Width> coder_;
};

}  // namespace

std::string encode_tile(FieldTile tile, const SampleLayout& layout) {
  TileCoder<RangeEncoder, full_width> coder(RangeEncoder(), layout);
  while (coder.code_next_part(tile)) {
  }
  return coder.coder().finish();
}

std::unique_ptr<TileDecoder> make_tile_decoder(std::string bytes, const SampleLayout& layout) {
  if (layout.planes().size() < narrow_width)
    return std::make_unique<DecoderOfWidth<narrow_width>>(std::move(bytes), layout);
  return std::make_unique<DecoderOfWidth<full_width>>(std::move(bytes), layout);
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
