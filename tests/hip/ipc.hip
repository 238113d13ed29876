// Exporting a CPU device's memory to another process, while it and its neighbours are in use.
#include <hip/hip_runtime.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <optional>
#include <thread>
#include <vector>

#include "check.h"
#include "usage.h"

namespace {

unsigned* allocate(size_t size) {
  unsigned* block = nullptr;
  CHECK(hipMalloc(&block, size) == hipSuccess);
  *block = 0;
  return block;
}

hipIpcMemHandle_t export_block(void* block) {
  hipIpcMemHandle_t handle{};
  CHECK(hipIpcGetMemHandle(&handle, block) == hipSuccess);
  return handle;
}

unsigned* open_block(const hipIpcMemHandle_t& handle) {
  void* block = nullptr;
  CHECK(hipIpcOpenMemHandle(&block, handle, hipIpcMemLazyEnablePeerAccess) == hipSuccess);
  return static_cast<unsigned*>(block);
}

/// The child runs `before`, the parent `between`, and then the child `after`.
void with_child(const auto& before, const auto& between, const auto& after) {
  int to_child[2];
  int to_parent[2];
  char token = 0;
  CHECK(pipe(to_child) == 0 && pipe(to_parent) == 0);
  const pid_t child = fork();
  if (child == 0) {
    close(to_child[1]);
    before();
    CHECK(write(to_parent[1], &token, 1) == 1 && read(to_child[0], &token, 1) == 1);
    after();
    _exit(0);
  }
  close(to_parent[1]);
  CHECK(read(to_parent[0], &token, 1) == 1);
  between();
  int status = 1;
  CHECK(write(to_child[1], &token, 1) == 1 && waitpid(child, &status, 0) == child && status == 0);
  for (const int end : {to_child[0], to_child[1], to_parent[0]}) close(end);
}

void in_child(const auto& body) {
  with_child(body, [] {}, [] {});
}

long shared_bytes() {
  long bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    struct stat status{};
    if (read_symlink(entry).native().starts_with("/memfd:heddle-shared") && stat(entry.path().c_str(), &status) == 0)
      bytes += status.st_blocks * 512;
  }
  return bytes;
}

/// Uses up the pages that tiny blocks have to themselves, so that later ones are packed.
struct Crowd {
  Crowd() {
    for (unsigned*& block : blocks) block = allocate(4);
  }
  ~Crowd() {
    for (unsigned* block : blocks) CHECK(hipFree(block) == hipSuccess);
  }

  unsigned* blocks[4096];
};

struct OutOfDescriptors {
  OutOfDescriptors() {
    getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit none{0, usual.rlim_max};
    CHECK(setrlimit(RLIMIT_NOFILE, &none) == 0);
  }
  ~OutOfDescriptors() { setrlimit(RLIMIT_NOFILE, &usual); }

  rlimit usual{};
};

void the_first_export_needs_descriptors() {
  unsigned* block = allocate(100);
  {
    const OutOfDescriptors limit;
    hipIpcMemHandle_t handle{};
    CHECK(hipIpcGetMemHandle(&handle, block) == hipErrorOperatingSystem);
  }
  export_block(block);
  CHECK(hipFree(block) == hipSuccess);
}

void many_exports_take_no_descriptors() {
  const long before = count_descriptors();
  std::vector<unsigned*> blocks(500);
  for (unsigned*& block : blocks) export_block(block = allocate(300'000));
  CHECK(count_descriptors() == before);
  for (unsigned* block : blocks) CHECK(hipFree(block) == hipSuccess);
}

void an_importer_sees_no_neighbour() {
  unsigned* blocks[] = {allocate(4), allocate(4), allocate(4)};
  *blocks[0] = *blocks[2] = 0x5ec2e7;
  const hipIpcMemHandle_t handle = export_block(blocks[1]);
  in_child([&] {
    unsigned* opened = open_block(handle);
    const unsigned* page = __builtin_align_down(opened, 4096);
    CHECK(std::count(page, page + 1024, 0x5ec2e7) == 0);
    *opened = 9;
  });
  CHECK(*blocks[1] == 9);
  for (unsigned* block : blocks) CHECK(hipFree(block) == hipSuccess);
}

void a_child_keeps_its_writes_and_its_contents() {
  for (const size_t size : {4, 1 << 20}) {
    unsigned* exported = allocate(size);
    unsigned* neighbour = allocate(size);
    *exported = *neighbour = 1;
    export_block(exported);
    in_child([&] {
      *exported = *neighbour = 2;
      const hipIpcMemHandle_t own = export_block(exported);
      in_child([&] { CHECK(*open_block(own) == 2); });
    });
    CHECK(*exported == 1 && *neighbour == 1);
    with_child([] {},
               [&] {
                 *neighbour = 3;
                 CHECK(hipFree(exported) == hipSuccess && hipFree(neighbour) == hipSuccess);
               },
               [&] { CHECK(*exported == 1 && *neighbour == 1); });
  }
}

void freed_memory_goes_back_once_no_importer_has_it() {
  const long before = shared_bytes();
  unsigned* block = allocate(256 * kMiB);
  std::memset(block, 1, 16 * kMiB);
  const hipIpcMemHandle_t handle = export_block(block);
  CHECK(shared_bytes() - before < 20 * kMiB);
  unsigned* opened = nullptr;
  with_child([&] { opened = open_block(handle); }, [&] { CHECK(hipFree(block) == hipSuccess); },
             [&] { CHECK(opened[1000] == 0x01010101); });
  block = allocate(8 * kMiB);
  std::memset(block, 1, 8 * kMiB);
  export_block(block);
  CHECK(hipFree(block) == hipSuccess);
  CHECK(shared_bytes() - before < kMiB);
}

struct Run {
  unsigned increments;
  int may_end;
};

__global__ void count_until_told(unsigned* counter, volatile Run* run) {
  while (run->may_end == 0) {
    atomicAdd_system(counter, 1U);
    run->increments = run->increments + 1;
  }
}

/// The kernel ends only after the export, which therefore must not wait for it.
void no_write_is_lost(size_t size, bool has_descriptors) {
  volatile Run* run = nullptr;
  CHECK(hipHostMalloc(const_cast<Run**>(&run), sizeof *run) == hipSuccess);
  for (int round = 0; round < 5; ++round) {
    unsigned* exported = allocate(size);
    unsigned* neighbour = allocate(size);
    run->increments = 0;
    run->may_end = 0;
    count_until_told<<<1, 1>>>(exported, run);
    std::atomic<bool> may_end = false;
    std::atomic<unsigned> increments = 0;
    std::thread host([&] {
      for (; !may_end; ++increments) {
        for (unsigned* counter : {exported, neighbour}) std::atomic_ref(*counter).fetch_add(1);
      }
    });
    while (run->increments == 0 || increments == 0) std::this_thread::yield();
    {
      std::optional<OutOfDescriptors> limit;  // That rules out userfaultfd.
      if (!has_descriptors) limit.emplace();
      export_block(exported);
    }
    may_end = true;
    run->may_end = 1;
    host.join();
    CHECK(hipDeviceSynchronize() == hipSuccess);
    CHECK(*exported == run->increments + increments && *neighbour == increments);
    CHECK(hipFree(exported) == hipSuccess && hipFree(neighbour) == hipSuccess);
  }
  CHECK(hipHostFree(const_cast<Run*>(run)) == hipSuccess);
}

}  // namespace

int main() {
  the_first_export_needs_descriptors();
  many_exports_take_no_descriptors();
  an_importer_sees_no_neighbour();
  a_child_keeps_its_writes_and_its_contents();
  {
    const Crowd crowd;
    a_child_keeps_its_writes_and_its_contents();
  }
  freed_memory_goes_back_once_no_importer_has_it();
  for (const bool has_descriptors : {true, false}) {
    for (const size_t size : {4L, 10 * kMiB}) no_write_is_lost(size, has_descriptors);
    const Crowd crowd;
    no_write_is_lost(4, has_descriptors);
  }
}
