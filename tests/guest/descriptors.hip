// The program may close its standard streams, and may run out of descriptors.
#include <fcntl.h>
#include <sys/resource.h>

#include <atomic>
#include <thread>
#include <vector>

#include "guest.h"

namespace {

void close_streams() {
  for (int stream = 0; stream < 3; ++stream) close(stream);
}

void share_memory() {
  void* memory = nullptr;
  hipIpcMemHandle_t handle;
  CHECK(hipMalloc(&memory, 1 << 20) == hipSuccess && hipIpcGetMemHandle(&handle, memory) == hipSuccess);
  hipEvent_t event;
  hipIpcEventHandle_t event_handle;
  CHECK(hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming) == hipSuccess);
  CHECK(hipIpcGetEventHandle(&event_handle, event) == hipSuccess);
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  properties.requestedHandleTypes = hipMemHandleTypePosixFileDescriptor;
  hipMemGenericAllocationHandle_t pages;
  int descriptor = -1;
  CHECK(hipMemCreate(&pages, 2 << 20, &properties, 0) == hipSuccess);
  CHECK(hipMemExportToShareableHandle(&descriptor, pages, hipMemHandleTypePosixFileDescriptor, 0) == hipSuccess);
}

/// Uses the runtime while another thread writes to the closed standard streams. Those writes must reach no file.
void work_without_streams() {
  std::atomic<bool> is_done = false;
  std::jthread writer([&] {
    while (!is_done) {
      for (int stream = 0; stream < 3; ++stream) CHECK(write(stream, "noise", 5) == -1);
      std::this_thread::yield();
    }
  });
  run_a_kernel<2>();
  share_memory();
  is_done = true;
  for (int stream = 0; stream < 3; ++stream) CHECK(fcntl(stream, F_GETFD) == -1);
}

void set_soft_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  CHECK(setrlimit(resource, &limit) == 0);
}

}  // namespace

// The writes that must fail race with every use of those numbers, which is the point.
extern "C" const char* __tsan_default_suppressions() { return "race:work_without_streams\n"; }

GUEST_TEST(Descriptors, StreamsClosedBeforeTheFirstCallStayClosed) {
  use_no_cache();
  close_streams();
  work_without_streams();
}

GUEST_TEST(Descriptors, StreamsClosedLaterStayClosed) {
  run_a_kernel();
  close_streams();
  work_without_streams();
}

GUEST_TEST(Descriptors, AllMayBeClosedBetweenKernels) {
  use_no_cache();
  run_a_kernel<1>();
  closefrom(3);
  const int own = open("/dev/null", O_RDONLY);
  run_a_kernel<2>();
  CHECK(fcntl(own, F_GETFD) == 0);
}

GUEST_TEST(Descriptors, ALaunchFailsWithTooFewAndWorksOnceThereAreEnough) {
  use_no_cache();
  int* place = managed<int>();
  set_soft_limit(RLIMIT_NOFILE, 64);
  std::vector<int> held;
  for (int next; (next = open("/dev/null", O_RDONLY)) >= 0;) held.push_back(next);
  CHECK(launch_store(place) == hipErrorOperatingSystem);
  for (hipError_t code; (code = launch_store(place)) != hipSuccess; held.pop_back()) {
    CHECK(code == hipErrorOperatingSystem && !held.empty());
    close(held.back());
  }
  CHECK(*place == 1);
}
