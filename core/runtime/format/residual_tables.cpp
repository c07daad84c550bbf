#include "core/runtime/format/residual_tables.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>

namespace earshot {
namespace {

/// A distribution of residuals. The chance of a size s above 0 is proportional to 1 / (2s + width)³.
struct ResidualShape {
  uint64_t zero_states;
  int width;
  bool lacks_ones = false;  ///< Whether a size of 1 is rare, as it is where has_slack() holds.
};

/// Stored bakes depend on these numbers.
constexpr std::array<ResidualShape, size_t{1} << ResidualTables::shape_bits> residual_shapes{{{508, -1},
                                                                                              {494, -1},
                                                                                              {468, -1},
                                                                                              {420, -1},
                                                                                              {350, -1},
                                                                                              {260, 0},
                                                                                              {170, 3},
                                                                                              {90, 12},
                                                                                              {40, 40},
                                                                                              {440, 6},
                                                                                              {300, 12},
                                                                                              {160, 30},
                                                                                              {484, -1, true},
                                                                                              {430, -1, true},
                                                                                              {330, 0, true},
                                                                                              {170, 6, true}}};

ResidualTables make_residual_tables() {
  constexpr uint32_t states = ResidualTables::state_count;
  // This odd stride visits every state once, and spreads each symbol's states through the table.
  constexpr uint32_t stride = states / 2 + states / 8 + 3;
  ResidualTables tables{};
  for (size_t table = 0; table < ResidualTables::table_count; ++table) {
    ResidualTables::Step* steps = &tables.steps[table * states];
    ResidualTables::Frequencies counts = ResidualTables::frequencies_of(table);
    uint32_t state = 0;
    for (size_t symbol = 0; symbol < counts.size(); ++symbol) {
      for (int left = counts[symbol]; left > 0; --left, state = (state + stride) % states)
        steps[state].symbol = static_cast<uint8_t>(symbol);
    }
    for (state = 0; state < states; ++state) {
      const uint32_t rank = counts[steps[state].symbol]++;
      steps[state].bits = static_cast<uint8_t>(ResidualTables::state_bits + 1 - std::bit_width(rank));
      steps[state].next_state = static_cast<uint16_t>((rank << steps[state].bits) - states);
    }
  }
  return tables;
}

}  // namespace

ResidualTables::Frequencies ResidualTables::frequencies_of(size_t table) {
  const ResidualShape& shape = residual_shapes.at(table / 2);
  const bool leans = table % 2 == 1;
  std::array<uint64_t, 256> weights{};
  for (size_t symbol = 1; symbol < weights.size(); ++symbol) {
    const int size = symbol < escape ? static_cast<int>(symbol) : 256 - static_cast<int>(symbol);
    const uint64_t root = 2 * size + shape.width;
    weights[symbol] = (uint64_t{1} << 36U) / (root * root * root);
    if (size == 1 && shape.lacks_ones) weights[symbol] /= 64;
    if (leans && size <= 2) weights[symbol] = weights[symbol] * (symbol < escape ? 3 : 1) / 2;
  }
  const uint64_t total = std::reduce(weights.begin(), weights.end());
  const auto states_for = [&](uint64_t weight) {
    return static_cast<uint16_t>((weight * (state_count - shape.zero_states) + total / 2) / total);
  };
  Frequencies counts{};
  uint64_t rare = 0;
  for (size_t symbol = 1; symbol < weights.size(); ++symbol) {
    counts[symbol] = states_for(weights[symbol]);
    if (counts[symbol] == 0) rare += weights[symbol];
  }
  counts[escape] = std::max<uint16_t>(states_for(rare), 1);
  counts[0] = static_cast<uint16_t>(state_count - std::reduce(counts.begin(), counts.end(), 0U));
  return counts;
}

const ResidualTables& ResidualTables::all() {
  static const ResidualTables tables = make_residual_tables();
  return tables;
}

}  // namespace earshot
