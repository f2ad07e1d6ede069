#include "server/operations/machine.h"

#include <windows.h>
// It needs windows.h before it.
#include <psapi.h>

#include <algorithm>
#include <bit>

namespace sortie::server {
namespace {

PROCESS_MEMORY_COUNTERS MemoryCounters() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

Clock::duration CpuTime(decltype(&GetThreadTimes) get_times, HANDLE of) {
  FILETIME created{};
  FILETIME exited{};
  FILETIME kernel{};
  FILETIME user{};
  get_times(of, &created, &exited, &kernel, &user);
  return std::chrono::nanoseconds(100) *
         (std::bit_cast<int64_t>(kernel) + std::bit_cast<int64_t>(user));
}

}  // namespace

int UsableCores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return std::max(1, std::popcount(allowed));
}

uint64_t UsableMemoryBytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

// Windows has no such limit on sockets.
void RaiseFileLimit() {}

uint64_t ResidentBytes() { return MemoryCounters().WorkingSetSize; }

uint64_t PeakResidentBytes() { return MemoryCounters().PeakWorkingSetSize; }

Clock::duration ProcessCpuTime() { return CpuTime(GetProcessTimes, GetCurrentProcess()); }

Clock::duration ThreadCpuTime() { return CpuTime(GetThreadTimes, GetCurrentThread()); }

}  // namespace sortie::server
