// earshot-import FILE writes the mesh to standard output for import_mesh_file(), or the cause to standard error.
#include <iostream>

#include "core/base/text.h"
#include "core/level/importer/assimp_reader.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "earshot-import is started by earshot and earshot-cli; it is not meant to be run by hand.\n";
    return earshot::importer_refusal_status;
  }
  try {
    earshot::ByteWriter writer;
    earshot::read_with_assimp(earshot::utf8_to_path(argv[1])).write(writer);
    return std::cout << writer.bytes() << std::flush ? 0 : 1;
  } catch (const std::bad_alloc&) {
    std::cerr << "reading it needs more memory than there is";
  } catch (const std::exception& problem) {
    std::cerr << problem.what();
  }
  return earshot::importer_refusal_status;
}
