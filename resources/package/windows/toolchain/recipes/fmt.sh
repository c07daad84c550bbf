enter_source bookworm fmtlib
cmake_install -DFMT_DOC=OFF -DFMT_TEST=OFF
