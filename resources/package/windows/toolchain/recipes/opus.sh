enter_source bookworm opus
configure_install --disable-shared --disable-doc --disable-extra-programs --disable-stack-protector \
  --disable-intrinsics CPPFLAGS=-D_FORTIFY_SOURCE=0
