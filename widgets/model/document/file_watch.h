#pragma once

#include <QTimer>
#include <filesystem>
#include <map>
#include <vector>
#include "core/base/os/paths.h"

namespace earshot {

/// When a file was last written, and its size. All files that are missing have the same stamp.
struct FileStamp {
  WriteTime written{};
  uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& file);
  bool operator==(const FileStamp&) const = default;
};

/// Reports files that changed and have then stopped changing. It polls, because notifications are lost on network
/// drives and when a tool replaces a file instead of writing into it.
class FileWatch : public QObject {
  Q_OBJECT
 public:
  FileWatch();

  /// Replaces the set of watched files. A file that was already watched keeps its stamps, so no change is missed.
  void watch(const std::vector<std::filesystem::path>& files);

 Q_SIGNALS:
  void changed(const std::filesystem::path& file);

 private:
  struct History {
    FileStamp reported;
    FileStamp last_seen;
  };
  void poll();

  std::map<std::filesystem::path, History> files_;
  std::filesystem::path last_polled_;
  QTimer timer_;
};

}  // namespace earshot
