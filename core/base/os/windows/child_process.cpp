#include "core/base/os/child_process.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <thread>

#include "core/base/error.h"
#include "core/base/os/windows/win32.h"

namespace earshot {
namespace {

constexpr UINT stopped_status = 128 + 9;

/// The end that the child gets can be inherited, and the end that this process reads cannot.
struct Pipe {
  Pipe() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, nullptr, 1 << 16) == FALSE) throw std::system_error(win32::last_error(), "pipe");
    read_end.reset(reading);
    write_end.reset(writing);
    SetHandleInformation(writing, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }

  void read_until_closed(std::string& bytes) const {
    std::string chunk(size_t{1} << 16, '\0');
    for (DWORD count = 0;
         ReadFile(read_end.get(), chunk.data(), static_cast<DWORD>(chunk.size()), &count, nullptr) != FALSE;)
      bytes.append(chunk, 0, count);
  }

  win32::Handle read_end;
  win32::Handle write_end;
};

/// Quotes a word so that the child's C library reads it back unchanged. Backslashes are special only before a quote.
std::wstring quoted_word(std::wstring_view word) {
  std::wstring quoted = L"\"";
  size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') quoted.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, L'\\') + L'"';
}

/// Returns the environment as a list of texts that each end with a zero.
std::wstring environment_without(const std::vector<std::string_view>& patterns) {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> all(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  std::wstring kept;
  for (std::wstring_view variable = all.get(); !variable.empty(); variable = variable.data() + variable.size() + 1) {
    const auto is_hidden = [&](std::string_view pattern) {
      return matches_pattern(path_to_utf8(variable.substr(0, variable.find(L'='))), pattern);
    };
    if (std::ranges::none_of(patterns, is_hidden)) kept.append(variable) += L'\0';
  }
  return kept;
}

/// Starts a suspended process that inherits only its standard input, output and error. Otherwise a child that another
/// thread starts at the same time would hold this one's pipes open.
PROCESS_INFORMATION start_suspended(const std::filesystem::path& program, std::wstring command,
                                    std::wstring environment, std::array<HANDLE, 3> streams) {
  SIZE_T list_bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
  std::vector<std::byte> list(list_bytes);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_bytes);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
      startup.lpAttributeList, DeleteProcThreadAttributeList);
  UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, static_cast<void*>(streams.data()),
                            sizeof streams, nullptr, nullptr);
  constexpr DWORD flags =
      CREATE_SUSPENDED | DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, flags, environment.data(), nullptr,
                     &startup.StartupInfo, &child) == FALSE)
    throw Error(program, "cannot be started: " + win32::last_error().message());
  return child;
}

}  // namespace

ChildResult run_child(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                      const std::stop_token& stop, const std::vector<std::string_view>& hidden_variables) {
  // With the extension, Windows cannot pick a batch file, whose arguments a shell would read.
  std::filesystem::path file = std::filesystem::path(program).make_preferred();
  if (file.extension() != ".exe") file += ".exe";
  std::wstring command = quoted_word(file.native());
  for (const std::string& argument : arguments) command += L' ' + quoted_word(utf8_to_path(argument).native());

  const win32::Handle no_input = win32::open("NUL", GENERIC_READ);
  SetHandleInformation(no_input.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  Pipe output;
  Pipe errors;
  const PROCESS_INFORMATION started = start_suspended(program, command, environment_without(hidden_variables),
                                                      {no_input.get(), output.write_end.get(), errors.write_end.get()});
  const win32::Handle child(started.hProcess);
  const win32::Handle first_thread(started.hThread);
  output.write_end.reset();
  errors.write_end.reset();

  // In this job, the child ends when this process does, and a crash shows no dialog.
  const win32::Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job.get(), child.get());
  ResumeThread(first_thread.get());

  ChildResult result;
  {
    const std::stop_callback kill_on_stop(stop, [&] { TerminateProcess(child.get(), stopped_status); });
    // The child blocks as soon as either pipe is full, so both are read at once.
    const std::jthread error_reader([&] { errors.read_until_closed(result.errors); });
    output.read_until_closed(result.output);
    WaitForSingleObject(child.get(), INFINITE);
  }
  DWORD status = 0;
  GetExitCodeProcess(child.get(), &status);
  result.exit_status = static_cast<int>(status);
  return result;
}

}  // namespace earshot
