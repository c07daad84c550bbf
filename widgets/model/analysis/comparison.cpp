#include "widgets/model/analysis/comparison.h"

#include <utility>

#include "core/bake/store/previous_bake.h"
#include "core/base/text.h"
#include "core/project/file/project_file.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {

Comparison::Comparison(const Document& document, const DesignModel& design, const Baker& baker, Messages& messages)
    : document_(document),
      design_(design),
      baker_(baker),
      reader_([this](const std::string& problem) { take(nullptr, problem); }),
      worker_(messages.warner()) {
  compare_timer_.setSingleShot(true);
  compare_timer_.setInterval(std::chrono::milliseconds(500));
  const auto compare_soon = [this] {
    if (earlier_ && !compare_timer_.isActive()) compare_timer_.start();
  };
  connect(&compare_timer_, &QTimer::timeout, this, &Comparison::compare);
  connect(&document, &Document::replaced, this, [this] { compare_with(Kind::none); });
  connect(&document, &Document::changed, this, compare_soon);
  connect(&baker, &Baker::bake_changed, this, compare_soon);
  connect(&baker, &Baker::status_changed, this, [this] {
    const std::optional<Bake>& saved = baker_.saved();
    if ((kind_ == Kind::saved || kind_ == Kind::previous) && saved && saved->probes != saved_probes_) read_earlier();
  });
}

void Comparison::compare_with(Kind kind, std::filesystem::path file) {
  kind_ = kind;
  file_ = std::move(file);
  read_earlier();
}

void Comparison::read_earlier() {
  reader_.cancel();
  const std::optional<Bake>& saved = baker_.saved();
  saved_probes_ = saved ? saved->probes : std::vector<ProbePointer>();
  const std::filesystem::path file =
      kind_ == Kind::previous ? previous_bake_file(saved ? baker_.saved_file() : bake_file_of(document_.file()))
                              : file_;
  std::error_code ignored;
  if (kind_ == Kind::saved) {
    take(saved ? std::make_shared<Earlier>(Earlier{"the saved bake", *saved}) : nullptr,
         saved ? "" : "the project has no saved bake yet");
  } else if (kind_ == Kind::previous && !std::filesystem::exists(file, ignored)) {
    take(nullptr, "no earlier bake is kept on this machine; there will be one when Bake has replaced another");
  } else {
    take(nullptr);
    if (kind_ == Kind::none) return;
    reader_.submit(
        [this, file, name = kind_ == Kind::file ? path_to_utf8(file.filename()) : "the previous bake"](const auto&) {
          return [this, read = std::make_shared<Earlier>(Earlier{name, read_verified_bake(file)})] { take(read); };
        });
  }
}

void Comparison::take(std::shared_ptr<const Earlier> earlier, std::string problem) {
  worker_.cancel();
  earlier_ = std::move(earlier);
  problem_ = std::move(problem);
  diff_.reset();
  compare();
  Q_EMIT earlier_changed();
  Q_EMIT diff_changed();
}

void Comparison::compare() {
  if (!earlier_ || baker_.shown() == nullptr) return;
  Listening listening = design_.listening();
  listening.mode = ListeningMode::designed;
  worker_.submit([this, before = earlier_, after = *baker_.shown(), project = document_.as_designed(),
                  listening](const std::stop_token& stop) {
    return [this, diff = compare_bakes(before->bake, after, project, listening, stop)] {
      diff_ = diff;
      Q_EMIT diff_changed();
    };
  });
}

}  // namespace earshot
