# libsndfile reads MP3 files only if it can write them too. The LGPL asks for a DLL.
enter_source bookworm lame
# The list of exports names a function that is not built.
sed -i /lame_init_old/d include/libmp3lame.sym
configure_install --disable-static --disable-frontend --disable-gtktest
