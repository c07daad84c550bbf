#pragma once

#include "audio/mixer/delay_choice.h"
#include "audio/reverb/reverb_bank.h"
#include "audio/spatial/sound_field.h"

namespace earshot {

/// Holds the recent input of one lane's reverb send, for its pre-delay.
using PredelayMemory = std::array<Block, static_cast<size_t>(max_predelay_s / block_s) + 3>;

/// Takes one lane's wet signal through its pre-delay, gives it its direction, and sends each band to the reverbs that
/// make that band's level and decay time.
class ReverbSend {
 public:
  /// `memory` must outlive the send. What it holds does not matter.
  explicit ReverbSend(PredelayMemory* memory = nullptr) : memory_(memory) {}

  void set_target(const Mix& mix, const SoundField& field, const ReverbBank& bank);
  /// Makes the sends fade in from zero, for a new bank.
  void forget_bank();

  /// Returns whether the pre-delay still holds sound that has not been sent.
  [[nodiscard]] bool is_ringing() const { return blocks_left_ > 0; }
  /// Starts to load the memory that the next add_block() needs, which is rarely in the processor's cache.
  void prefetch() const;
  void add_block(const Block& samples, Glide::Ramp gain, ReverbBank& bank);

 private:
  void wake(const ReverbBank& bank);
  [[nodiscard]] Block delayed(size_t delay_frames) const;

  PredelayMemory* memory_;
  size_t blocks_written_ = 0;
  size_t blocks_left_ = 0;
  /// Fades the input in if the first bank arrives while the lane is playing.
  std::optional<Glide> opening_;
  DelayChoice predelay_;
  QuadGlide direction_;
  struct BusSend {
    ByEnum<Band, Glide, 3> bands;
    float metered = 0;  ///< The gain that the meter shows, which is that of Explain and of the runtime's sends.
  };
  std::array<BusSend, max_reverb_buses> sends_;
};

}  // namespace earshot
