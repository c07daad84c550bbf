#include "widgets/model/sound_shelf.h"

#include "core/base/files.h"

namespace earshot {

std::filesystem::path file_of(TestSound sound) {
  return resource_file("projects/church/sounds") / (sound == TestSound::clap ? "clap.ogg" : "line.ogg");
}

SoundShelf::SoundShelf(const Document& document, Messages& messages)
    : document_(document), messages_(messages), worker_(messages.warner()) {
  connect(&document, &Document::replaced, this, [this] { bank_.clear(); });
  connect(&document, &Document::settled, this, &SoundShelf::load_missing);
  connect(&watch_, &FileWatch::changed, this, [this](const std::filesystem::path& file) {
    bank_.erase(file);
    load_missing();
  });
}

void SoundShelf::load_missing() {
  Project wanted{.sources = document_.project().sources};
  for (const TestSound sound : {TestSound::clap, TestSound::spoken_line}) {
    wanted.sources.push_back({.name = "test", .sound = file_of(sound)});
  }
  std::vector<std::filesystem::path> files(wanted.sources.size());
  std::ranges::transform(wanted.sources, files.begin(), &Source::sound);
  std::ranges::sort(files);
  watch_.watch(files);
  std::erase_if(bank_, [&](const auto& entry) { return !std::ranges::binary_search(files, entry.first); });

  worker_.cancel();
  if (std::ranges::all_of(files, [&](const auto& file) { return file.empty() || bank_.contains(file); })) return;
  worker_.submit([this, wanted, known = bank_](const auto&) {
    SoundBank bank = known;
    Warnings warnings;
    load_sounds(wanted, bank, warnings);
    return [this, bank, warnings] {
      bank_ = bank;
      messages_.warn_of(warnings);
      Q_EMIT changed();
    };
  });
}

}  // namespace earshot
