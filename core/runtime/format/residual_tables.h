// The fixed tables of the tabled asymmetric numeral system (tANS) that codes a tile's residuals. Each table suits one
// distribution. They are made with whole numbers alone, so that every system has the same ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace earshot {

struct ResidualTables {
  static constexpr unsigned state_bits = 9;
  static constexpr uint32_t state_count = 1U << state_bits;
  /// Shape N has the table 2N, and the table 2N + 1 for a prediction that lies near the middle of two codes.
  static constexpr unsigned shape_bits = 4;
  static constexpr size_t table_count = 2U << shape_bits;
  /// The symbol that stands for all the residuals that are too rare for a state. The residual follows it in 8 bits.
  static constexpr uint8_t escape = 128;

  /// What the decoder does in one state: it puts out the symbol, and adds the next `bits` to `next_state`.
  struct Step {
    uint8_t symbol;
    uint8_t bits;
    uint16_t next_state;
  };
  using Frequencies = std::array<uint16_t, 256>;

  /// Returns how many of a table's states each symbol has.
  static Frequencies frequencies_of(size_t table);
  static const ResidualTables& all();

  /// The steps of all the states of each table in turn.
  std::array<Step, table_count * state_count> steps;
};

}  // namespace earshot
