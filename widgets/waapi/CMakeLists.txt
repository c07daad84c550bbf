find_package(Qt6 REQUIRED COMPONENTS WebSockets)

# Sending to Wwise needs no window, so its tests link this library without the editor.
earshot_library(waapi
  SOURCES wamp_client.cpp wwise_parts.cpp wwise_sender.cpp
  PUBLIC earshot_export nlohmann_json::nlohmann_json Qt6::Core
  PRIVATE Qt6::WebSockets
  PRECOMPILE ${EARSHOT_COMMON_HEADERS})
target_compile_definitions(earshot_waapi PUBLIC QT_NO_KEYWORDS)
