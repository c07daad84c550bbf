#include "core/bake/store/bake_times.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <fstream>

#include "core/base/bytes.h"
#include "core/base/hash.h"
#include "core/base/os/system.h"
#include "core/base/text.h"

namespace earshot {
namespace {

/// A log of this size is rotated and replaces the earlier log, so the times of about the last 180,000 probes are always
/// kept.
constexpr uintmax_t full_log_bytes = 4'000'000;

std::filesystem::path times_log(bool earlier) {
  return user_cache_folder() / (earlier ? "bake-times.1" : "bake-times");
}

uint64_t timing_key(const ProbeSummary& probe) {
  ByteWriter key;
  key.put(probe.position);
  key.put(probe.quality);
  probe.simulation.engine.write(key);
  return hash_bytes(key.bytes(), probe.inputs_hash);
}

}  // namespace

BakeTimes BakeTimes::load() {
  BakeTimes times;
  for (const bool earlier : {true, false}) {
    std::ifstream log(times_log(earlier));
    for (std::string line; std::getline(log, line);) {
      const std::string_view text(line);
      uint64_t key = 0;
      const char* key_end = std::from_chars(text.data(), text.data() + text.size(), key, 16).ptr;
      if (const auto seconds = parse_number(trimmed(text.substr(key_end - text.data())))) {
        times.seconds_[key] = static_cast<float>(*seconds);
      }
    }
  }
  return times;
}

void BakeTimes::record(const ProbeSummary& probe, double seconds) {
  std::error_code problem;
  std::filesystem::create_directories(user_cache_folder(), problem);
  if (std::filesystem::file_size(times_log(false), problem) > full_log_bytes && !problem) {
    std::filesystem::rename(times_log(false), times_log(true), problem);
  }
  std::ofstream(times_log(false), std::ios::app | std::ios::binary)
      << fmt::format("{:x} {:.3g}\n", timing_key(probe), seconds);
}

std::optional<float> BakeTimes::seconds_for(const ProbeSummary& probe) const {
  const auto found = seconds_.find(timing_key(probe));
  return found != seconds_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace earshot
