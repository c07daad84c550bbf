// Operating system services that the standard library does not provide.
#pragma once

#include <filesystem>

namespace earshot {

std::filesystem::path program_folder();

/// Returns Earshot's folder in this user's cache. The folder may not exist yet.
std::filesystem::path user_cache_folder();

/// Lowers the calling thread's priority below that of the UI and audio threads.
void lower_thread_priority();

/// Raises the calling thread's priority above that of the UI thread, if the system permits it.
void raise_thread_priority();

/// Returns the CPU time that the calling thread has used. Time during which the thread was preempted does not count.
/// Windows measures that in steps of 16 ms, so there this is the time that has passed.
double thread_time_s();

/// Returns the CPU time that all threads of this process have used.
double process_time_s();

/// Returns the number of cores that this process may run on. A job scheduler may have restricted them.
unsigned usable_cores();

/// Returns how much memory can be allocated without swapping or exceeding a container's limit.
double free_memory_bytes();

/// Makes allocations fail once this process's address space has grown by `growth_bytes` from its current size.
void limit_memory_growth(double growth_bytes);

/// Asks the system to back the range with huge pages, which reduces TLB misses. Call it before the memory is first
/// touched. Windows gives such pages only to a user with a special privilege, so there it does nothing.
void prefer_large_pages(void* start, size_t size_bytes);

}  // namespace earshot
