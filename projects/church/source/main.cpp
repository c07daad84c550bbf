#include <iostream>

#include "core/base/files.h"
#include "projects/church/source/building.h"
#include "projects/church/source/sounds.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: make-church FOLDER\n";
    return 2;
  }
  try {
    const std::filesystem::path folder = argv[1];
    earshot::write_file(folder / "church.obj", earshot::build_church());
    earshot::write_church_sounds(folder / "sounds");
    return 0;
  } catch (const std::exception& problem) {
    std::cerr << "error: " << problem.what() << '\n';
    return 2;
  }
}
