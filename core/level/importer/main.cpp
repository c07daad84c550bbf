// `earshot-import FILE SECONDS [mesh|hrirs]` writes the file's content to standard output, for run_importer() to read.
// On failure, it writes the cause to standard error. It gives up after SECONDS of CPU time.
#include <condition_variable>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <thread>

#include "core/base/os/console.h"
#include "core/base/os/importer.h"
#include "core/base/os/system.h"
#include "core/base/text.h"
#include "core/level/importer/read_mesh.h"
#include "core/signal/files/sofa_reader.h"

namespace earshot {
namespace {

/// Starts a watchdog thread that exits the process after `limit_s` of CPU time. Assimp cannot be interrupted, and some
/// damaged files send it into an endless loop.
std::jthread exit_after(double limit_s) {
  return std::jthread([limit_s](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleep;
    while (process_time_s() < limit_s) {
      if (sleep.wait_for(lock, done, std::chrono::milliseconds(100), [&] { return done.stop_requested(); })) return;
    }
    std::cerr << "reading it takes more than " << format_duration(limit_s) << "; the file is probably damaged";
    std::_Exit(importer_refusal_status);
  });
}

void read_within_limits(ImportKind kind, const std::filesystem::path& file, double limit_s, ByteWriter& writer) {
  const std::jthread watchdog = exit_after(limit_s);
  // Without a limit, the system might kill the editor when memory runs out.
  limit_memory_growth(0.75 * free_memory_bytes());
  if (kind == ImportKind::hrirs) {
    read_sofa_file(file).write(writer);
  } else {
    SourceFiles sources;
    const MeshFile mesh = read_mesh_file(file, sources);
    sources.write(writer);
    mesh.write(writer);
  }
}

}  // namespace
}  // namespace earshot

int main(int argc, char** argv) {
  const std::vector<std::string> arguments = earshot::start_console_program(argc, argv);
  const auto kind = earshot::import_kind_names.find(arguments.size() == 3 ? arguments[2] : "mesh");
  if (arguments.size() < 2 || arguments.size() > 3 || !kind) {
    std::cerr << "earshot-import is started by earshot and earshot-cli; it is not meant to be run by hand.\n";
    return earshot::importer_refusal_status;
  }
  try {
    earshot::ByteWriter writer;
    earshot::read_within_limits(*kind, earshot::utf8_to_path(arguments[0]),
                                earshot::parse_number(arguments[1]).value_or(0), writer);
    return std::cout << writer.bytes() << std::flush ? 0 : 1;
  } catch (const std::bad_alloc&) {
    std::cerr << "reading it needs more memory than there is";
  } catch (const std::exception& problem) {
    // The parent process adds the file's name, which an error from opening the file already has.
    const std::string_view message = problem.what();
    const std::string name = arguments[0] + ": ";
    std::cerr << message.substr(message.starts_with(name) ? name.size() : 0);
  }
  return earshot::importer_refusal_status;
}
