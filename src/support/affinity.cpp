#include "support/affinity.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/single_threaded.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

namespace heddle {
namespace {

/// Recovers the process's original CPUs from OpenMP's places. GCC's OpenMP runtime binds the main thread as soon as it
/// is loaded, which may be before this library is. LLVM's runtime binds at its first call, so it must not be called
/// here.
void add_openmp_places(CpuSet& cpus) {
  std::vector<std::string> paths;  // Python packages each bundle their own copy, under another name.
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* found) {
        if (std::strstr(library->dlpi_name, "/libgomp") != nullptr)
          static_cast<std::vector<std::string>*>(found)->emplace_back(library->dlpi_name);
        return 0;
      },
      &paths);
  for (const std::string& path : paths) {
    void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) continue;
    const auto count_places = reinterpret_cast<int (*)()>(dlsym(library, "omp_get_num_places"));
    const auto count_cpus = reinterpret_cast<int (*)(int)>(dlsym(library, "omp_get_place_num_procs"));
    const auto list_cpus = reinterpret_cast<void (*)(int, int*)>(dlsym(library, "omp_get_place_proc_ids"));
    const bool is_gccs = dlsym(library, "__kmpc_begin") == nullptr;  // LLVM's may be installed under GCC's name.
    for (int place = 0; is_gccs && count_places && count_cpus && list_cpus && place < count_places(); ++place) {
      std::vector<int> members(count_cpus(place));
      list_cpus(place, members.data());
      for (const int cpu : members) cpus.add(cpu);
    }
    dlclose(library);
  }
}

/// A program that loads this library late may have bound its threads already, each to a part of what it was given.
void add_other_threads(CpuSet& cpus) {
  std::error_code error;
  for (std::filesystem::directory_iterator each("/proc/self/task", error), end; each != end; each.increment(error))
    cpus.add(CpuSet::of_thread(static_cast<pid_t>(std::strtol(each->path().filename().c_str(), nullptr, 10))));
}

constinit CpuSet at_start;

// The priority makes it run before the program's own constructors, even when this is linked statically.
[[gnu::constructor(101)]] void note_cpus_at_start() {
  at_start = CpuSet::of_thread();
  if (__libc_single_threaded == 0) add_other_threads(at_start);
  for (const char* binding : {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY"}) {
    if (std::getenv(binding) != nullptr) return add_openmp_places(at_start);
  }
}

}  // namespace

CpuSet CpuSet::of_thread(pid_t thread) {
  CpuSet cpus;
  sched_getaffinity(thread, sizeof cpus.sets_, cpus.sets_.data());
  return cpus;
}

CpuSet CpuSet::of_process() {
  CpuSet cpus = of_thread();
  cpus.add(at_start);
  return cpus;
}

}  // namespace heddle
