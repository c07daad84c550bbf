// This takes the place of the live link and of captures in a library that is built without them, so that a game's code
// need not change.
#include "core/runtime/api/c_api.h"
#include "core/runtime/link/earshot_link.h"

namespace {

template <typename Handle>
EarshotCode refuse_to_open(Handle** handle, EarshotMessage* message) {
  if (handle != nullptr) *handle = nullptr;
  earshot::c_api::set_message(message, "this library was built with EARSHOT_LIVE_LINK=OFF");
  return EARSHOT_UNSUPPORTED;
}

}  // namespace

EarshotCode earshot_link_open(EarshotScene* /*scene*/, const EarshotLinkSettings* /*settings*/, EarshotLink** link,
                              EarshotMessage* message) {
  return refuse_to_open(link, message);
}

void earshot_link_close(EarshotLink* /*link*/) {}

void earshot_link_status(const EarshotLink* /*link*/, EarshotLinkStatus* /*status*/) {}

EarshotCode earshot_capture_open(EarshotScene* /*scene*/, const char* /*path*/, EarshotCapture** capture,
                                 EarshotMessage* message) {
  return refuse_to_open(capture, message);
}

EarshotCode earshot_capture_close(EarshotCapture* /*capture*/, EarshotMessage* message) {
  earshot::c_api::set_message(message, "");
  return EARSHOT_OK;
}
