# The LGPL asks for a DLL.
enter_source bookworm libsndfile
CFLAGS=-DFLAC__NO_DLL cmake_install -DBUILD_SHARED_LIBS=ON -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DINSTALL_MANPAGES=OFF
# Without one of its codecs, libsndfile builds all the same.
grep -q 'HAVE_EXTERNAL_XIPH_LIBS 1' "$work/build/src/config.h"
grep -q 'HAVE_MPEG 1' "$work/build/src/config.h"
