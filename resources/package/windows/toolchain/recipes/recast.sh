enter_source bookworm recastnavigation
static_library Recast -IRecast/Include Recast/Source/*.cpp
cp Recast/Include/*.h "$prefix/include"
