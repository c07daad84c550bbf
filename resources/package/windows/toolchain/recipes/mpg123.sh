# The LGPL asks for a DLL.
enter_source trixie mpg123
configure_install --disable-static --disable-components --enable-libmpg123 --with-cpu=generic_fpu
