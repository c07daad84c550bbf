#pragma once

#include <memory>
#include <span>

#include "core/base/units.h"

namespace earshot {

/// After EBU R 128. Silence reads as silence_db.
struct Loudness {
  float momentary_lufs = silence_db;   ///< Over 0.4 s.
  float short_term_lufs = silence_db;  ///< Over 3 s.
  float integrated_lufs = silence_db;  ///< Over all, gated.
};

class LoudnessMeter {
 public:
  /// 2, 6 or 12 channels, in the order of a WAV file.
  explicit LoudnessMeter(size_t channels);

  void add(std::span<const float> interleaved);
  [[nodiscard]] Loudness loudness() const;

 private:
  std::unique_ptr<void, void (*)(void*)> state_;
};

}  // namespace earshot
