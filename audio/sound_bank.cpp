#include "audio/sound_bank.h"

#include <fmt/format.h>

#include "core/signal/sound_file.h"

namespace earshot {

void load_sounds(const Project& project, SoundBank& bank, Warnings& warnings) {
  for (const Source& source : project.sources) {
    if (source.sound.empty() || bank.contains(source.sound)) continue;
    ClipPointer& clip = bank[source.sound];
    try {
      clip = std::make_shared<Clip>(to_playable_mono(read_sound(source.sound)));
    } catch (const Error& problem) {
      warnings.push_back(fmt::format("{}; the source \"{}\" is silent", problem.what(), source.name));
    }
  }
}

}  // namespace earshot
