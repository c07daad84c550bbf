# Qt is a set of DLLs, as the LGPL asks. Debian 13's version can be built in large units, which is several times as fast.
enter_source trixie qt6-base
# Qt compiles its GUI library file by file on Windows. Only the files that include Windows' headers need that.
cat >>src/gui/CMakeLists.txt <<'CMAKE'
get_target_property(files Gui SOURCES)
list(FILTER files INCLUDE REGEX "windows|_win|rhi/|opengl|math3d|qicc|qguiapplication|qinternalmimedata")
set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(Gui PROPERTIES UNITY_BUILD ON)
CMAKE
# The editor has its own style, and draws without Direct2D.
sed -i '/add_subdirectory(\(direct2d\|modernwindows\))/d' src/plugins/{platforms,styles}/CMakeLists.txt
# Debian 12's MinGW has incomplete headers for the interface that screen readers use.
debian_apt "$cache/apt" trixie download mingw-w64-common
dpkg-deb --fsys-tarfile mingw-w64-common_*.deb |
  tar -x -C src/plugins/platforms/windows --strip-components 5 --wildcards './usr/share/mingw-w64/include/uiautomation*.h'
# Debian's source lacks the header that tablets need, and GCC 12 crashes on stack clash protection for Windows. The
# editor uses none of the other features.
unused=(tabletevent concurrent dbus sql xml printsupport vulkan pkg_config pdf ssl openssl schannel zstd jpeg gif
  textmarkdownreader textmarkdownwriter textodfwriter freetype mdiarea wizard calendarwidget fontdialog
  graphicsview lcdnumber dial columnview systemtrayicon networkdiskcache networklistmanager dnslookup brotli
  androiddeployqt qmake windeployqt stack_clash_protection)
mapfile -t options < <(printf -- '-DFEATURE_%s=OFF\n' "${unused[@]}")
qt_install -DINPUT_opengl=dynamic -DINPUT_zlib=qt -DINPUT_libpng=qt "${options[@]}"
