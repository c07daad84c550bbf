# Qt's generators, such as moc, run on Linux during the build, and must have the version of the Qt that is built.
unpack_packages "$cache/apt" trixie "$cache/qt-tools" qt6-base-dev
for tool in "$cache"/qt-tools/usr/lib/qt6/{bin,libexec}/*; do
  [[ ! -L $tool && $(file -b "$tool") == ELF* ]] || continue
  mv "$tool" "$tool.program"
  write_launcher "$tool" "$cache/qt-tools" "$tool.program"
done
