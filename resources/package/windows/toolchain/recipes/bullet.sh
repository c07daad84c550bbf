enter_source bookworm bullet
# Each of these files includes all the others of its library.
for library in BulletCollision BulletDynamics LinearMath; do static_library $library -Isrc src/bt${library}All.cpp; done
mkdir -p "$prefix/include/bullet"
(cd src && find . -name '*.h' -exec cp --parents -t "$prefix/include/bullet" {} +)
