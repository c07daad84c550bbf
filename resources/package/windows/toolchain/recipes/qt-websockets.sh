enter_source trixie qt6-websockets
qt_install
