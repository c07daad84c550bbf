find_path(ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)

earshot_library(link
  SOURCES c_link.cpp capture_file.cpp capture_recorder.cpp frame_tap.cpp game_frame.cpp link_messages.cpp
          link_server.cpp link_session.cpp
  PUBLIC earshot_runtime)
target_include_directories(earshot_link SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
# earshot_link.h includes the other public headers by their installed names.
target_include_directories(earshot_link PUBLIC ${PROJECT_SOURCE_DIR}/core/runtime/api)
