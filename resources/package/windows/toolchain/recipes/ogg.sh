enter_source bookworm libogg
cmake_install -DINSTALL_DOCS=OFF
