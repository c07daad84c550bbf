# The LGPL asks for a DLL.
enter_source bookworm libsndfile
# As on Linux, a sound may then be renamed or deleted while it streams.
sed -i 's/FILE_SHARE_READ | FILE_SHARE_WRITE/& | FILE_SHARE_DELETE/' src/file_io.c
CFLAGS=-DFLAC__NO_DLL cmake_install -DBUILD_SHARED_LIBS=ON -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DINSTALL_MANPAGES=OFF
# Without one of its codecs, libsndfile builds all the same.
grep -q 'HAVE_EXTERNAL_XIPH_LIBS 1' "$work/build/src/config.h"
grep -q 'HAVE_MPEG 1' "$work/build/src/config.h"
