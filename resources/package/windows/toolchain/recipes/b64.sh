enter_source bookworm libb64
static_library b64 -Iinclude src/*.c
cp -r include/b64 "$prefix/include"
