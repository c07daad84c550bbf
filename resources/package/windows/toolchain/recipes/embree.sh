# Embree builds from its makers' archive, without Debian's patches.
debian_apt "$cache/apt" bookworm source --only-source --tar-only embree
tar -xf embree_*.orig.tar.* && cd embree-*/
keep_licence embree LICENSE.txt "${PWD##*-}"
# The CMake files take Windows to mean Microsoft's compiler, and the version resource is in UTF-16.
sed -i '/^IF (WIN32)$/s/WIN32/MSVC/' CMakeLists.txt
touch readme.pdf # Debian removed this file, which is to be installed.
sed -i /embree.rc/d kernels/CMakeLists.txt
cmake_install -DEMBREE_STATIC_LIB=ON -DEMBREE_MAX_ISA=SSE2 -DEMBREE_TASKING_SYSTEM=INTERNAL \
  -DEMBREE_{TUTORIALS,ISPC_SUPPORT,RAY_PACKETS,FILTER_FUNCTION,IGNORE_CMAKE_CXX_FLAGS}=OFF \
  -DEMBREE_GEOMETRY_{QUAD,CURVE,SUBDIVISION,USER,INSTANCE,GRID,POINT}=OFF
