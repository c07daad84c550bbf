earshot_find(bullet HEADER btBulletDynamicsCommon.h FOLDERS bullet LIBRARIES BulletDynamics BulletCollision LinearMath)

earshot_library(soundscape
  SOURCES ambience.cpp crowd_emitters.cpp crowd_grid.cpp crowd_people.cpp impact_matrix.cpp impact_sounds.cpp
          rigid_bodies.cpp soundscape.cpp
  PUBLIC earshot_level earshot_signal
  PRIVATE External::bullet)
