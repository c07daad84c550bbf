#include "widgets/model/sound/sound_bank_model.h"

#include "core/base/os/files.h"

namespace earshot {

std::filesystem::path file_of(TestSound sound) {
  return resource_file("projects/church/sounds") / (sound == TestSound::clap ? "clap.ogg" : "line.ogg");
}

SoundBankModel::SoundBankModel(const Document& document, Messages& messages)
    : document_(document), messages_(messages), worker_(messages.warner()) {
  connect(&document, &Document::replaced, this, [this] {
    bank_.clear();
    loading_.clear();
  });
  connect(&document, &Document::settled, this, &SoundBankModel::load_missing);
  connect(&watch_, &FileWatch::changed, this, [this](const std::filesystem::path& file) {
    bank_.erase(file);
    loading_.clear();
    load_missing();
  });
}

void SoundBankModel::load_missing() {
  std::vector<std::filesystem::path> files = sound_files_of(document_.shown());
  files.insert(files.end(), {file_of(TestSound::clap), file_of(TestSound::spoken_line)});
  std::ranges::sort(files);
  watch_.watch(files);
  std::erase_if(bank_, [&](const auto& entry) { return !std::ranges::binary_search(files, entry.first); });

  // Let a running load of the same files finish. If every edit restarted it, a long load would never end.
  if (std::exchange(loading_, files) == files && worker_.is_busy()) return;
  worker_.cancel();
  if (std::ranges::all_of(files, [&](const auto& file) { return bank_.contains(file); })) return;
  worker_.submit([this, files, known = bank_](const auto&) {
    SoundBank bank = known;
    Warnings warnings;
    load_sounds(files, bank, warnings);
    return [this, bank, warnings] {
      bank_ = bank;
      messages_.warn_of(warnings);
      Q_EMIT changed();
    };
  });
}

}  // namespace earshot
