// The static library leaves the global operator new to the program that links it.
#include "core/runtime/api/c_api.h"

extern "C" EarshotCode earshot_set_allocator(const EarshotAllocator* /*allocator*/, EarshotMessage* message) {
  earshot::c_api::set_message(message,
                              "the static library allocates through the program's global operator new; replace that "
                              "operator, or link the shared library");
  return EARSHOT_UNSUPPORTED;
}
