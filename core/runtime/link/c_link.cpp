#include "core/runtime/api/c_scene.h"
#include "core/runtime/link/capture_recorder.h"
#include "core/runtime/link/earshot_link.h"
#include "core/runtime/link/link_server.h"

struct EarshotLink {
  earshot::LinkServer server;
};

struct EarshotCapture {
  earshot::CaptureRecorder recorder;
};

namespace earshot::c_api {
namespace {

LinkOptions link_options_of(const EarshotLinkSettings& settings) {
  if (settings.port < EARSHOT_ANY_FREE_PORT || settings.port > UINT16_MAX)
    throw CodedError(EARSHOT_BAD_ARGUMENT, fmt::format("port: {} is no TCP port", settings.port));
  const auto text_or = [](const char* text, const char* usual) {
    return text != nullptr && *text != '\0' ? text : usual;
  };
  return {text_or(settings.address, "127.0.0.1"),
          static_cast<uint16_t>(settings.port == 0 ? EARSHOT_LINK_PORT : std::max(settings.port, 0)),
          text_or(settings.secret, ""), text_or(settings.game_name, "")};
}

}  // namespace

extern "C" {

EARSHOT_API EarshotCode earshot_link_open(EarshotScene* scene, const EarshotLinkSettings* settings, EarshotLink** link,
                                          EarshotMessage* message) {
  return guarded(EARSHOT_IO_FAILED, message, [&] {
    *required(link, "link") = nullptr;
    const LinkOptions options = link_options_of(read_sized(settings, "settings"));
    try {
      *link = new EarshotLink{{required(scene, "scene")->shared, options}};
    } catch (const std::invalid_argument& problem) {
      throw CodedError(EARSHOT_BAD_ARGUMENT, problem.what());
    }
  });
}

EARSHOT_API void earshot_link_close(EarshotLink* link) {
  delete link;
}

EARSHOT_API void earshot_link_status(const EarshotLink* link, EarshotLinkStatus* status) {
  if (link == nullptr) return;
  guarded(EARSHOT_BAD_ARGUMENT, nullptr, [&] {
    const LinkReport report = link->server.report();
    EarshotLinkStatus latest{0, report.port, report.is_connected ? 1 : 0, report.refusals};
    set_message(&latest.last_refusal, report.last_refusal);
    write_sized(latest, status);
  });
}

EARSHOT_API EarshotCode earshot_capture_open(EarshotScene* scene, const char* path, EarshotCapture** capture,
                                             EarshotMessage* message) {
  return guarded(EARSHOT_IO_FAILED, message, [&] {
    *required(capture, "capture") = nullptr;
    required(scene, "scene");
    const std::filesystem::path file = utf8_to_path(required(path, "path"));
    if (std::error_code unknown; exists(symlink_status(file, unknown)))
      throw Error(file, "already exists; give a capture a new name");
    *capture = new EarshotCapture{{scene->shared, file}};
  });
}

EARSHOT_API EarshotCode earshot_capture_close(EarshotCapture* capture, EarshotMessage* message) {
  const std::unique_ptr<EarshotCapture> closing(capture);
  return guarded(EARSHOT_IO_FAILED, message, [&] {
    if (closing) closing->recorder.finish();
  });
}

}  // extern "C"

}  // namespace earshot::c_api
