#include <fmt/format.h>

#include <cstring>

#include "core/base/os/files.h"
#include "core/runtime/api/c_api.h"
#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"

namespace earshot::c_api {
namespace {

class BorrowedSource final : public ByteSource {
 public:
  BorrowedSource(const void* bytes, size_t size)
      : ByteSource("the bake in memory", size), bytes_(static_cast<const char*>(bytes)) {}

 private:
  void read_into(uint64_t offset, std::span<char> bytes) const override {
    std::memcpy(bytes.data(), bytes_ + offset, bytes.size());
  }

  const char* bytes_;
};

class ReaderSource final : public ByteSource {
 public:
  explicit ReaderSource(const EarshotReader& reader) : ByteSource("the reader's bake", reader.size), reader_(reader) {}
  ~ReaderSource() override {
    if (reader_.close != nullptr) reader_.close(reader_.user);
  }

 private:
  void read_into(uint64_t offset, std::span<char> bytes) const override {
    const std::scoped_lock lock(mutex_);
    if (const int code = required(reader_.read, "read")(reader_.user, offset, bytes.data(), bytes.size()); code != 0) {
      throw Error(name(), fmt::format("reading {} bytes at {} failed with {}", bytes.size(), offset, code));
    }
  }

  EarshotReader reader_;
  mutable std::mutex mutex_;
};

template <typename Open>
EarshotCode open_world(EarshotWorld** world, EarshotMessage* message, const Open& open) {
  if (world != nullptr) *world = nullptr;
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    const std::shared_ptr<const ByteSource> source = open();
    required(world, "world");
    *world = new EarshotWorld{std::make_shared<World>(read_bake(source))};
  });
}

void load_design(EarshotWorld* world, std::string_view bytes, const std::filesystem::path& name,
                 EarshotMessage* message) {
  World& shared = *required(world, "world")->shared;
  const DesignFile design = parse_design(bytes, name);
  shared.set_design(design.data);
  if (!shared.bake()->rooms && has_room_volume(design.data.volumes)) {
    set_message(message,
                path_to_utf8(name) +
                    ": the bake holds no rooms, so volumes that are rooms have no effect; bake the level again");
    return;
  }
  if (design.bake_hash == shared.bake()->file_hash) return;
  set_message(message, fmt::format("{}: the design was tuned on another bake ({}, and this is {})", path_to_utf8(name),
                                   design.bake_hash ? format_bake_hash(*design.bake_hash) : "none",
                                   format_bake_hash(shared.bake()->file_hash)));
}

void require_found(bool is_found, std::string_view kind, std::string_view name) {
  if (!is_found) throw CodedError(EARSHOT_UNKNOWN_NAME, fmt::format(R"(the design has no {} "{}")", kind, name));
}

}  // namespace

extern "C" {

EARSHOT_API EarshotCode earshot_world_open_file(const char* path, EarshotWorld** world, EarshotMessage* message) {
  return open_world(world, message, [&] { return ByteSource::open(utf8_to_path(required(path, "path"))); });
}

EARSHOT_API EarshotCode earshot_world_open_memory(const void* bytes, size_t size, EarshotWorld** world,
                                                  EarshotMessage* message) {
  return open_world(world, message, [&] { return std::make_shared<BorrowedSource>(required(bytes, "bytes"), size); });
}

EARSHOT_API EarshotCode earshot_world_open_reader(const EarshotReader* reader, EarshotWorld** world,
                                                  EarshotMessage* message) {
  return open_world(world, message, [&] { return std::make_shared<ReaderSource>(*required(reader, "reader")); });
}

EARSHOT_API void earshot_world_close(EarshotWorld* world) {
  delete world;
}

EARSHOT_API EarshotCode earshot_world_load_design_file(EarshotWorld* world, const char* path, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_DESIGN, message, [&] {
    const std::filesystem::path file = utf8_to_path(required(path, "path"));
    load_design(world, read_file(file), file, message);
  });
}

EARSHOT_API EarshotCode earshot_world_load_design_memory(EarshotWorld* world, const void* bytes, size_t size,
                                                         EarshotMessage* message) {
  return guarded(EARSHOT_BAD_DESIGN, message, [&] {
    load_design(world, {static_cast<const char*>(required(bytes, "bytes")), size}, "the design in memory", message);
  });
}

EARSHOT_API EarshotCode earshot_world_set_door(EarshotWorld* world, const char* name, float open,
                                               EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(name, "name");
    require_found(required(world, "world")->shared->set_door(name, require_in_range(open, 0, 1, "open")), "door", name);
  });
}

EARSHOT_API EarshotCode earshot_world_set_state(EarshotWorld* world, const char* name, int on, int at_once,
                                                EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(name, "name");
    require_found(required(world, "world")->shared->set_state(name, on != 0, at_once != 0), "state", name);
  });
}

EARSHOT_API EarshotCode earshot_world_advance(EarshotWorld* world, float step_s, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message,
                 [&] { required(world, "world")->shared->advance(require_in_range(step_s, 0, 1e9F, "step_s")); });
}

}  // extern "C"

}  // namespace earshot::c_api
