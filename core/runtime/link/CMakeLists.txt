earshot_find(asio HEADER asio/io_context.hpp)
if(WIN32)
  target_link_libraries(External::asio INTERFACE ws2_32 mswsock)
endif()

earshot_library(link
  SOURCES c_link.cpp capture_file.cpp capture_recorder.cpp frame_tap.cpp game_frame.cpp link_messages.cpp
          link_server.cpp link_session.cpp
  PUBLIC earshot_runtime
  PRIVATE External::asio)
# earshot_link.h includes the other public headers by their installed names.
target_include_directories(earshot_link PUBLIC ${PROJECT_SOURCE_DIR}/core/runtime/api)
