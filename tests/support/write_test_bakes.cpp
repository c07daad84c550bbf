// `write-test-bakes FOLDER` writes the files that test_bakes_stored.cpp reads.
#include <functional>
#include <iostream>

#include "core/bake/store/bake_file.h"
#include "tests/support/test_bakes.h"

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("usage: write-test-bakes FOLDER");
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);
    for (const earshot::TestBake which : earshot::test_bake_names.all()) {
      earshot::save_bake(earshot::test_bake(which), folder / earshot::test_bake_names.of(which) += ".bake");
    }
    return 0;
  } catch (const std::exception& problem) {
    std::cerr << "error: " << problem.what() << '\n';
    return 2;
  }
}
