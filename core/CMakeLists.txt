# Lowest room first: a room may use only those above it.
add_subdirectory(base)
add_subdirectory(signal)
add_subdirectory(runtime)
add_subdirectory(project)
add_subdirectory(level)
add_subdirectory(bake)
add_subdirectory(audition)
add_subdirectory(maps)
