#include "backends/cpu/write_hold.h"

#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <ctime>
#include <utility>

#include "backends/cpu/signals.h"
#include "backends/cpu/x86.h"
#include "support/descriptor.h"
#include "support/error.h"

namespace heddle::cpu {
namespace {

uffdio_range range_of(Pages pages) { return {reinterpret_cast<uintptr_t>(pages.data()), pages.size()}; }

/// Only a page that is present can be protected. Reading one that is not maps the system's page of zeros.
[[gnu::no_sanitize("thread")]] void make_present(Pages pages) {
  for (size_t offset = 0; offset < pages.size(); offset += kPageBytes)
    static_cast<void>(*reinterpret_cast<const volatile char*>(&pages[offset]));
}

/// Returns the descriptor, or -1.
int hold_by_userfaultfd(Pages pages) {
  const StandardStreamsReserved reserved;
  // The first form also blocks writes made by system calls, but needs a privilege.
  auto descriptor = static_cast<int>(syscall(SYS_userfaultfd, O_CLOEXEC));
  if (descriptor < 0) descriptor = static_cast<int>(syscall(SYS_userfaultfd, O_CLOEXEC | UFFD_USER_MODE_ONLY));
  if (descriptor < 0) return -1;
  make_present(pages);
  uffdio_api api{.api = UFFD_API};
  uffdio_register registration{.range = range_of(pages), .mode = UFFDIO_REGISTER_MODE_WP};
  uffdio_writeprotect protection{.range = range_of(pages), .mode = UFFDIO_WRITEPROTECT_MODE_WP};
  if (ioctl(descriptor, UFFDIO_API, &api) == 0 && ioctl(descriptor, UFFDIO_REGISTER, &registration) == 0 &&
      ioctl(descriptor, UFFDIO_WRITEPROTECT, &protection) == 0)
    return descriptor;
  close(descriptor);
  return -1;
}

/// Incremented when an mprotect hold begins and when it ends, so it is odd during one.
std::atomic<uint64_t> phase = 0;
[[gnu::tls_model("initial-exec")]] thread_local uint64_t phase_of_last_retry = 0;

/// A signal may arrive long after its hold has ended. So each thread tries a faulting write once more after any hold,
/// and a write that is really bad then faults again.
bool wait_and_retry(const BadAccess& access) {
  if (!access.is_write) return false;
  const timespec pause{.tv_nsec = 50'000};
  const uint64_t seen = phase;
  while (seen % 2 != 0 && phase == seen) syscall(SYS_nanosleep, &pause, nullptr);
  const uint64_t ended = seen + seen % 2;
  return std::exchange(phase_of_last_retry, ended) != ended;
}

}  // namespace

WriteHold::WriteHold(Pages pages) : pages_(pages), descriptor_(hold_by_userfaultfd(pages)) {
  if (descriptor_ >= 0) return;
  set_bad_access_filter(wait_and_retry);
  recheck_signal_handlers();
  const FaultTrap installed;
  ++phase;
  if (mprotect(pages.data(), pages.size(), PROT_READ) == 0) return;
  mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE);
  ++phase;
  fail(Status::out_of_memory, "the process has too many mappings");
}

WriteHold::~WriteHold() {
  if (descriptor_ >= 0) {
    // Closing the descriptor would unregister and wake too, but not while a newly forked child has a copy of it.
    uffdio_range range = range_of(pages_);
    ioctl(descriptor_, UFFDIO_UNREGISTER, &range);
    ioctl(descriptor_, UFFDIO_WAKE, &range);
    close(descriptor_);
  } else {
    mprotect(pages_.data(), pages_.size(), PROT_READ | PROT_WRITE);
    ++phase;
  }
}

}  // namespace heddle::cpu
