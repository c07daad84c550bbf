#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "core/base/error.h"
#include "core/base/os/child_process.h"

namespace earshot {
namespace {

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    close_write_end();
  }

  [[nodiscard]] int read_end() const { return ends_[0]; }
  [[nodiscard]] int write_end() const { return ends_[1]; }
  void close_write_end() {
    if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
  }

 private:
  std::array<int, 2> ends_{};
};

/// Reads both pipes together, because the child blocks as soon as either pipe is full.
void read_until_closed(const Pipe& output, const Pipe& errors, ChildResult& result) {
  std::array<pollfd, 2> pipes{{{output.read_end(), POLLIN, 0}, {errors.read_end(), POLLIN, 0}}};
  std::string chunk(size_t{1} << 16, '\0');
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (poll(pipes.data(), pipes.size(), -1) < 0) continue;
    for (pollfd& pipe : pipes) {
      if (pipe.revents == 0) continue;
      const ssize_t count = read(pipe.fd, chunk.data(), chunk.size());
      if (count > 0) {
        (pipe.fd == output.read_end() ? result.output : result.errors).append(chunk, 0, count);
      } else if (count == 0 || errno != EINTR) {
        pipe.fd = -1;
      }
    }
  }
}

/// Returns the environment as a list that ends with a null pointer.
std::vector<char*> environment_without(const std::vector<std::string_view>& patterns) {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text(*variable);
    const auto is_hidden = [&](std::string_view pattern) {
      return matches_pattern(text.substr(0, text.find('=')), pattern);
    };
    if (std::ranges::none_of(patterns, is_hidden)) kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

}  // namespace

ChildResult run_child(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                      const std::stop_token& stop, const std::vector<std::string_view>& hidden_variables) {
  std::vector<std::string> words{program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) argv[index] = words[index].data();

  Pipe output;
  Pipe errors;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.write_end(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.write_end(), STDERR_FILENO);
  pid_t child = 0;
  const int problem =
      posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environment_without(hidden_variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) throw Error(program, "cannot be started: " + std::generic_category().message(problem));
  output.close_write_end();
  errors.close_write_end();

  ChildResult result;
  {
    const std::stop_callback kill_on_stop(stop, [child] { kill(child, SIGKILL); });
    read_until_closed(output, errors, result);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  result.exit_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return result;
}

}  // namespace earshot
