#include "app/cli/command_line.h"

int main(int argc, char** argv) {
  return earshot::run_command_line(argc, argv);
}
