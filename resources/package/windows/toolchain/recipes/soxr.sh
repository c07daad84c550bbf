# The LGPL asks for a DLL.
enter_source bookworm libsoxr
cmake_install -DBUILD_SHARED_LIBS=ON -DBUILD_TESTS=OFF -DWITH_OPENMP=OFF -DWITH_LSR_BINDINGS=OFF
