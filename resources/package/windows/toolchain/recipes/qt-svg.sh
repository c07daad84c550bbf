enter_source trixie qt6-svg
qt_install
