/* Earshot's live link and captures. Through the link, the editor shows a running game and changes its designs and
 * bakes. A capture is a recording of a scene's poses, doors and states, which the editor plays again.
 *
 * Both are meant for development. Each starts one thread, and an update only hands that thread a copy of the scene, at
 * most 30 times a second. A library that was built with EARSHOT_LIVE_LINK=OFF has neither, and returns
 * EARSHOT_UNSUPPORTED. The rules of earshot_scene.h for threads, structs and errors apply here too. */
#ifndef EARSHOT_LINK_H
#define EARSHOT_LINK_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include "earshot_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct EarshotLink EarshotLink;

#define EARSHOT_LINK_PORT 7471
#define EARSHOT_ANY_FREE_PORT (-1)

typedef struct EarshotLinkSettings {
  uint32_t size;
  int32_t port; /* The TCP port, or 0 for EARSHOT_LINK_PORT, or EARSHOT_ANY_FREE_PORT. */
  /* The IP address of this machine at which to listen, such as "0.0.0.0" for all of them. NULL or an empty string
   * selects 127.0.0.1, which only programs on this machine can reach. */
  const char* address;
  /* The text that the editor must give, or NULL for none. An address that is not a loopback address needs a secret of
   * 12 to 200 bytes. The link is not encrypted, so use it only on a network that you trust. */
  const char* secret;
  const char* game_name; /* The name that the editor shows. May be NULL. */
} EarshotLinkSettings;

/* Starts to listen for the editor. `settings` may be NULL for the defaults. If the port cannot be used, the result is
 * EARSHOT_IO_FAILED. On failure, `*link` is set to NULL. */
EARSHOT_API EarshotCode earshot_link_open(EarshotScene* scene, const EarshotLinkSettings* settings, EarshotLink** link,
                                          EarshotMessage* message);
/* Closes the link, before or after its scene. What the editor has sent stays in use. Does nothing for NULL. */
EARSHOT_API void earshot_link_close(EarshotLink* link);

typedef struct EarshotLinkStatus {
  uint32_t size;
  int32_t port;
  int32_t is_connected;
  uint32_t refusals;           /* The number of connections that were closed for a bad message or a wrong secret. */
  EarshotMessage last_refusal; /* The reason for the latest of those. */
} EarshotLinkStatus;

/* Fills `status`. Does nothing if either argument is NULL. */
EARSHOT_API void earshot_link_status(const EarshotLink* link, EarshotLinkStatus* status);

typedef struct EarshotCapture EarshotCapture;

/* Starts to record the scene and its first listener to a new file, whose name should end in .capture. It needs no link.
 * A file that exists is never replaced: the result is then EARSHOT_IO_FAILED. The file is written once a second, so a
 * crash loses only the last second. On failure, `*capture` is set to NULL. */
EARSHOT_API EarshotCode earshot_capture_open(EarshotScene* scene, const char* path, EarshotCapture** capture,
                                             EarshotMessage* message);
/* Finishes the file and closes the capture, before or after its scene. The result is EARSHOT_IO_FAILED if writing
 * failed at any time. Does nothing for NULL. */
EARSHOT_API EarshotCode earshot_capture_close(EarshotCapture* capture, EarshotMessage* message);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
