// Converts a query's answer and its mix to the structs of earshot.h.
#pragma once

#include <cstring>

#include "core/runtime/api/c_api.h"
#include "core/runtime/design/reverb_sends.h"

namespace earshot::c_api {

/// Returns the result without its sends.
EarshotResult result_of(const Answer& answer, const Mix& mix);
void add_sends(const ReverbSends& sends, EarshotResult& result);

EarshotReverbBus reverb_bus_of(const ReverbRouting& routing, const ReverbBus& bus, std::string_view name);
EarshotWallEchoes wall_echoes_of(const EchoTaps& taps);

EarshotBandAcoustics band_acoustics_of(const Answer& answer);
EarshotBandMix band_mix_of(const Mix& mix);

/// A caller's array of structs that begin with their size. The caller may know a shorter or a longer version of the
/// struct.
template <typename Struct>
class SizedArray {
 public:
  /// `first` may be null, if the caller does not want these structs.
  SizedArray(Struct* first, std::string_view name) : first_(first), size_(first != nullptr ? first->size : 0) {
    if (first == nullptr || is_plausible_size(size_)) return;
    throw CodedError(EARSHOT_BAD_ARGUMENT,
                     fmt::format("{}[0].size is {}; set it to the size of the struct", name, size_));
  }

  [[nodiscard]] bool is_wanted() const { return first_ != nullptr; }

  void write(size_t index, Struct value) const {
    value.size = size_;
    std::memcpy(reinterpret_cast<char*>(first_) + index * size_, &value, std::min<size_t>(size_, sizeof value));
  }

 private:
  Struct* first_;
  uint32_t size_;
};

}  // namespace earshot::c_api
