enter_source bookworm zlib
static_library z ./*.c
cp zlib.h zconf.h "$prefix/include"
