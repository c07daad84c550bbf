# Earshot reads FBX and glTF itself. Debian's Assimp lacks its copy of minizip, which zipped Collada files need.
(mkdir minizip && cd minizip && enter_source bookworm minizip)
enter_source bookworm assimp
mkdir contrib/unzip
cp ../minizip/source/{crypt,ioapi,unzip}.h ../minizip/source/{ioapi,unzip}.c contrib/unzip
: >contrib/unzip/crypt.c
# These lines link Draco, which only the reader of glTF uses, and force MinGW's own libraries to be static.
sed -i -e '/find_package(draco/d' -e '/-static-libgcc/d' code/CMakeLists.txt cmake-modules/assimp-plain-config.cmake.in
# Assimp contains another version of pugixml, which gets another namespace.
CXXFLAGS="-I$prefix/include -Dpugi=assimp_pugi" \
  cmake_install -DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF -DASSIMP_NO_EXPORT=ON \
  -DASSIMP_BUILD_{OBJ,COLLADA,PLY,STL,3DS}_IMPORTER=ON -DASSIMP_BUILD_{ZLIB,TESTS,ASSIMP_TOOLS}=OFF \
  -DASSIMP_WARNINGS_AS_ERRORS=OFF
