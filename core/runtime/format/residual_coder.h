// Stores the residuals of one tile with ResidualTables. Each residual costs the reader one lookup and no branch.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/runtime/format/residual_tables.h"
#include "core/runtime/format/sample_prediction.h"

namespace earshot {

class ResidualWriter {
 public:
  explicit ResidualWriter(const LaneMap& lanes) : lanes_(lanes) {}

  void add(Reach reach, const SampleLanes& contexts, const SampleLanes& residuals);

  /// Chooses the tables that suit the residuals best, and returns the bytes.
  [[nodiscard]] std::string finish() const;

  struct Residual {
    uint8_t lane;
    uint8_t context;
    uint8_t value;
  };

 private:
  const LaneMap& lanes_;
  std::vector<Residual> residuals_;
};

/// Reads the output of ResidualWriter. It accepts any bytes, so it cannot detect damage.
class ResidualReader {
 public:
  /// Consecutive residuals use different states, so that the processor can work on several at once.
  using States = std::array<uint32_t, 4>;

  ResidualReader(std::string_view bytes, const LaneMap& lanes);

  /// Returns the residuals of the next sample. Those of the lanes that it does not store are 0.
  SampleLanes read(Reach reach, const SampleLanes& contexts) {
    // The members are copied, because the compiler must assume that writing a byte changes any of them.
    const ResidualTables::Step* steps = steps_;
    const char* bytes = bytes_.data();
    size_t position = std::min(position_, end_);
    auto [first, second, third, fourth] = states_;
    const Varying& varying = varying_[reach == Reach::hidden ? 1 : 0];
    SampleLanes residuals{};
    for (const uint8_t lane : std::span(varying.lanes).first(varying.count)) {
      const ResidualTables::Step& step = steps[first + table_starts_[lane][contexts[lane]]];
      first = std::exchange(second, std::exchange(third, fourth));
      fourth = step.next_state + take_bits(bytes, position, step.bits);
      residuals[lane] = step.symbol;
      if (step.symbol == ResidualTables::escape) [[unlikely]]
        residuals[lane] = static_cast<uint8_t>(take_bits(bytes, position, 8));
    }
    states_ = {first, second, third, fourth};
    position_ = position;
    return residuals;
  }

 private:
  /// The lanes that a sample stores and that have a residual other than 0 somewhere in the tile.
  struct Varying {
    SampleLanes lanes{};
    size_t count = 0;
  };

  static uint32_t take_bits(const char* bytes, size_t& position, unsigned count) {
    uint32_t word = 0;
    std::memcpy(&word, bytes + position / 8, sizeof word);
    word >>= position % 8;
    position += count;
    return word & ~(~0U << count);
  }

  const ResidualTables::Step* steps_ = ResidualTables::all().steps.data();
  std::string bytes_;  ///< The bytes, followed by more zeros than one sample can read.
  size_t end_;         ///< This and `position_` count bits.
  size_t position_ = 0;
  States states_{};
  std::array<Varying, 2> varying_;
  /// The first step of the table for each lane and context.
  std::array<std::array<uint16_t, 16>, SampleLanes().size()> table_starts_{};
};

}  // namespace earshot
