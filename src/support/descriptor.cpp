#include "support/descriptor.h"

#include <pthread.h>
#include <sys/mman.h>

#include <array>
#include <mutex>

namespace heddle {
namespace {

std::mutex mutex;
unsigned reservations = 0;
std::array<bool, kFirstOwnDescriptor> has_placeholder{};

void close_placeholders() {
  const int cause = errno;
  for (int stream = 0; stream < kFirstOwnDescriptor; ++stream) {
    if (!std::exchange(has_placeholder[stream], false)) continue;
    // The program may have put a file of its own there meanwhile, with dup2.
    if (const int flags = fcntl(stream, F_GETFL); flags >= 0 && (flags & O_PATH) != 0) close(stream);
  }
  errno = cause;
}

// The handlers are registered first, so a fork locks this mutex after any other that is held while files are opened.
[[gnu::constructor(101)]] void lock_for_forks() {
  pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); },
                 [] {
                   reservations = 0;
                   close_placeholders();
                   mutex.unlock();
                 });
}

}  // namespace

// A placeholder is opened with O_PATH, so that reading and writing fail as they do on a closed descriptor.
StandardStreamsReserved::StandardStreamsReserved() {
  const std::lock_guard lock(mutex);
  ++reservations;
  for (int stream = 0; stream < kFirstOwnDescriptor; ++stream) {
    if (fcntl(stream, F_GETFD) >= 0) continue;
    Descriptor lowest(open("/", O_PATH | O_CLOEXEC));
    if (lowest && lowest.get() < kFirstOwnDescriptor) has_placeholder[lowest.release()] = true;
  }
}

StandardStreamsReserved::~StandardStreamsReserved() {
  const std::lock_guard lock(mutex);
  if (reservations != 0) --reservations;  // A fork resets the count to 0.
  if (reservations == 0) close_placeholders();
}

Descriptor Descriptor::open(const char* path, int flags, mode_t mode, int folder) {
  const StandardStreamsReserved reserved;
  return Descriptor(static_cast<int>(TEMP_FAILURE_RETRY(openat(folder, path, flags | O_CLOEXEC, mode))));
}

Descriptor Descriptor::in_memory(const char* name, unsigned flags) {
  const StandardStreamsReserved reserved;
  return Descriptor(memfd_create(name, flags | MFD_CLOEXEC));
}

}  // namespace heddle
