enter_source bookworm draco
cmake_install -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" -DDRACO_JS_GLUE=OFF
