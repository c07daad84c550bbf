#include "core/runtime/format/residual_coder.h"

#include <bit>
#include <bitset>
#include <cmath>
#include <numeric>
#include <ranges>

namespace earshot {
namespace {

constexpr size_t sample_lane_count = SampleLanes().size();
constexpr uint32_t ans_states = ResidualTables::state_count;

/// The contexts of one group share a shape.
constexpr std::array<uint8_t, SamplePrediction::context_count> context_groups{0, 0, 1, 1, 2, 2, 3, 3, 2, 4};
constexpr size_t context_group_count = 5;
using LaneShapes = std::array<uint8_t, context_group_count>;

size_t table_for(size_t shape, size_t context) {
  return 2 * shape + (context < 8 ? context % 2 : 0);
}

/// One of ResidualTables, turned round for writing.
struct WritingTable {
  explicit WritingTable(size_t table) : frequencies(ResidualTables::frequencies_of(table)) {
    std::exclusive_scan(frequencies.begin(), frequencies.end(), firsts.begin(), uint16_t{0});
    ResidualTables::Frequencies next = firsts;
    for (uint32_t state = 0; state < ans_states; ++state)
      states[next[ResidualTables::all().steps[table * ans_states + state].symbol]++] = static_cast<uint16_t>(state);
    for (size_t value = 0; value < costs.size(); ++value) {
      const uint8_t symbol = symbol_of(static_cast<uint8_t>(value));
      const float bits = ResidualTables::state_bits - std::log2(static_cast<float>(frequencies[symbol]));
      costs[value] = static_cast<uint16_t>(256 * (symbol == ResidualTables::escape ? bits + 8 : bits));
    }
  }

  [[nodiscard]] uint8_t symbol_of(uint8_t value) const {
    return frequencies[value] > 0 ? value : ResidualTables::escape;
  }

  ResidualTables::Frequencies frequencies;
  ResidualTables::Frequencies firsts{};       ///< Where each symbol's states begin in `states`.
  std::array<uint16_t, ans_states> states{};  ///< The states of each symbol in turn, in rising order.
  std::array<uint16_t, 256> costs{};          ///< The cost of each residual, in 256ths of a bit.
};

const WritingTable& writing_table(size_t table) {
  static const auto tables = []<size_t... Numbers>(std::index_sequence<Numbers...>) {
    return std::array{WritingTable(Numbers)...};
  }
  (std::make_index_sequence<ResidualTables::table_count>());
  return tables[table];
}

std::array<LaneShapes, sample_lane_count> cheapest_shapes(std::span<const ResidualWriter::Residual> residuals) {
  std::vector<std::array<std::array<uint16_t, 256>, SamplePrediction::context_count>> counts(sample_lane_count);
  for (const auto& [lane, context, value] : residuals) ++counts[lane][context][value];
  using ShapeCosts = std::array<uint32_t, size_t{1} << ResidualTables::shape_bits>;
  std::array<std::array<ShapeCosts, context_group_count>, sample_lane_count> costs{};
  for (const auto& [lane, context, value] : residuals) {
    const uint32_t count = std::exchange(counts[lane][context][value], 0);
    ShapeCosts& sums = costs[lane][context_groups[context]];
    for (size_t shape = 0; shape < sums.size() && count > 0; ++shape)
      sums[shape] += count * writing_table(table_for(shape, context)).costs[value];
  }
  std::array<LaneShapes, sample_lane_count> shapes{};
  for (size_t lane = 0; lane < sample_lane_count; ++lane) {
    std::ranges::transform(costs[lane], shapes[lane].begin(), [](const ShapeCosts& sums) {
      return static_cast<uint8_t>(std::ranges::min_element(sums) - sums.begin());
    });
  }
  return shapes;
}

/// A number that takes up `count` bits.
struct BitField {
  uint32_t value;
  unsigned count;
};

/// Packs the fields from the lowest bit of the first byte on. The reader supplies zeros past the end.
std::string packed_bits(std::span<const BitField> fields) {
  std::string bytes;
  uint32_t waiting = 0;
  unsigned waiting_bits = 0;
  for (const auto& [value, count] : fields) {
    waiting |= value << waiting_bits;
    for (waiting_bits += count; waiting_bits >= 8; waiting_bits -= 8, waiting >>= 8U)
      bytes += static_cast<char>(waiting);
  }
  bytes += static_cast<char>(waiting);
  bytes.erase(bytes.find_last_not_of('\0') + 1);
  return bytes;
}

}  // namespace

void ResidualWriter::add(Reach reach, const SampleLanes& contexts, const SampleLanes& residuals) {
  for (const uint8_t lane : lanes_.stored_for(reach)) residuals_.push_back({lane, contexts[lane], residuals[lane]});
}

std::string ResidualWriter::finish() const {
  std::bitset<sample_lane_count> varies;
  for (const Residual& residual : residuals_) {
    if (residual.value != 0) varies.set(residual.lane);
  }
  if (varies.none()) return {};
  const auto shapes = cheapest_shapes(residuals_);

  // The reader undoes the writer's steps, so the residuals are written from the last to the first.
  std::vector<BitField> backward;
  ResidualReader::States states{};
  for (const auto& [lane, context, value] : std::views::reverse(residuals_)) {
    if (!varies[lane]) continue;
    const WritingTable& table = writing_table(table_for(shapes[lane][context_groups[context]], context));
    const uint8_t symbol = table.symbol_of(value);
    if (symbol == ResidualTables::escape) backward.push_back({value, 8});
    const uint32_t frequency = table.frequencies[symbol];
    const uint32_t after = ans_states + states.back();
    auto bits = static_cast<unsigned>(ResidualTables::state_bits + 1 - std::bit_width(frequency));
    if (after >> bits < frequency) --bits;
    if (bits > 0) backward.push_back({after & ~(~0U << bits), bits});
    states = {table.states[table.firsts[symbol] + (after >> bits) - frequency], states[0], states[1], states[2]};
  }

  std::vector<BitField> fields;
  for (const uint8_t lane : lanes_.stored_for(Reach::hidden)) {
    fields.push_back({varies[lane] ? 1U : 0U, 1});
    if (!varies[lane]) continue;
    for (const uint8_t shape : shapes[lane]) fields.push_back({shape, ResidualTables::shape_bits});
  }
  for (const uint32_t state : states) fields.push_back({state, ResidualTables::state_bits});
  fields.insert(fields.end(), backward.rbegin(), backward.rend());
  return packed_bits(fields);
}

ResidualReader::ResidualReader(std::string_view bytes, const LaneMap& lanes) : bytes_(bytes), end_(8 * bytes.size()) {
  bytes_.append(4 * sample_lane_count, '\0');
  std::bitset<sample_lane_count> varies;
  for (const uint8_t lane : lanes.stored_for(Reach::hidden)) {
    if (take_bits(bytes_.data(), position_, 1) == 0) continue;
    varies.set(lane);
    LaneShapes shapes{};
    for (uint8_t& shape : shapes)
      shape = static_cast<uint8_t>(take_bits(bytes_.data(), position_, ResidualTables::shape_bits));
    for (size_t context = 0; context < context_groups.size(); ++context)
      table_starts_[lane][context] =
          static_cast<uint16_t>(ans_states * table_for(shapes[context_groups[context]], context));
  }
  for (uint32_t& state : states_) state = take_bits(bytes_.data(), position_, ResidualTables::state_bits);
  for (const Reach reach : {Reach::in_sight, Reach::hidden}) {
    Varying& varying = varying_[reach == Reach::hidden ? 1 : 0];
    for (const uint8_t lane : lanes.stored_for(reach)) {
      if (varies[lane]) varying.lanes[varying.count++] = lane;
    }
  }
}

}  // namespace earshot
