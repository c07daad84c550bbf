#include "core/base/os/system.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "core/base/os/windows/win32.h"
// This header needs windows.h before it.
#include <psapi.h>

namespace earshot {

std::filesystem::path program_folder() {
  const auto fill = [](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(nullptr, buffer, size); };
  return std::filesystem::path(win32::text_from(fill)).parent_path();
}

std::filesystem::path user_cache_folder() {
  const std::filesystem::path local = win32::text_from(
      [](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(L"LOCALAPPDATA", buffer, size); });
  return (local.empty() ? std::filesystem::temp_directory_path() : local) / "Earshot" / "cache";
}

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

void raise_thread_priority() {
  // PortAudio may have raised the thread further already.
  if (GetThreadPriority(GetCurrentThread()) < THREAD_PRIORITY_HIGHEST)
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
}

double thread_time_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double process_time_s() {
  FILETIME ignored{};
  FILETIME in_kernel{};
  FILETIME in_program{};
  GetProcessTimes(GetCurrentProcess(), &ignored, &ignored, &in_kernel, &in_program);
  return 1e-7 * static_cast<double>(win32::ticks_of(in_kernel) + win32::ticks_of(in_program));
}

unsigned usable_cores() {
  // The masks cover one group of at most 64 cores, so they count only if they restrict the process.
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) != FALSE && allowed != present)
    return std::popcount(allowed);
  return std::max<unsigned>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

double free_memory_bytes() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  // The second figure is what this process may still commit.
  return static_cast<double>(std::min(memory.ullAvailPhys, memory.ullAvailPageFile));
}

void limit_memory_growth(double growth_bytes) {
  PROCESS_MEMORY_COUNTERS used{};
  GetProcessMemoryInfo(GetCurrentProcess(), &used, sizeof used);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
  limits.ProcessMemoryLimit = used.PagefileUsage + static_cast<SIZE_T>(std::max(growth_bytes, 0.0));
  // A job lasts as long as its processes do.
  const win32::Handle job(CreateJobObjectW(nullptr, nullptr));
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

void prefer_large_pages(void* /*start*/, size_t /*size_bytes*/) {}

}  // namespace earshot
