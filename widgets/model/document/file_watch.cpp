#include "widgets/model/document/file_watch.h"

#include <utility>

namespace earshot {

FileStamp FileStamp::of(const std::filesystem::path& file) {
  std::error_code missing;
  return {write_time_of(file), std::filesystem::file_size(file, missing)};
}

FileWatch::FileWatch() {
  connect(&timer_, &QTimer::timeout, this, &FileWatch::poll);
  timer_.start(std::chrono::milliseconds(400));
}

void FileWatch::watch(const std::vector<std::filesystem::path>& files) {
  std::map<std::filesystem::path, History> before = std::exchange(files_, {});
  for (const std::filesystem::path& file : files) {
    if (file.empty() || files_.contains(file) || files_.insert(before.extract(file)).inserted) continue;
    const FileStamp stamp = FileStamp::of(file);
    files_[file] = {stamp, stamp};
  }
}

void FileWatch::poll() {
  std::vector<std::filesystem::path> settled;
  // Each poll checks only some of the files, because querying thousands of files on a network drive would block the UI.
  constexpr size_t most_files_per_poll = 100;
  auto next = files_.upper_bound(last_polled_);
  for (size_t left = std::min(files_.size(), most_files_per_poll); left > 0; --left, ++next) {
    if (next == files_.end()) next = files_.begin();
    auto& [file, history] = *next;
    last_polled_ = file;
    const FileStamp stamp = FileStamp::of(file);
    if (std::exchange(history.last_seen, stamp) == stamp && std::exchange(history.reported, stamp) != stamp) {
      settled.push_back(file);
    }
  }
  for (const std::filesystem::path& file : settled) Q_EMIT changed(file);
}

}  // namespace earshot
