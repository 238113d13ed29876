#include "frontends/ur/readable_handle.h"

#include <sys/mman.h>

#include <algorithm>

namespace heddle::ur {
namespace {

const void* dispatch_tables = nullptr;

/// Issues handles from 1 MiB windows of addresses. Every window maps the same pages, in which every word points to the
/// dispatch tables, so handles cost no memory. The size lets a process issue billions of handles within the system's
/// limit on mappings.
class HandleWindows {
 public:
  Handle issue() {
    const std::lock_guard lock(mutex_);
    if (window_ == nullptr || used_ == kWords) open_window();
    return reinterpret_cast<Handle>(window_ + used_++);
  }

 private:
  static constexpr size_t kBytes = 1 << 20;
  static constexpr size_t kWords = kBytes / sizeof(void*);

  void open_window() {
    void* next = window_ != nullptr ? mremap(window_, 0, kBytes, MREMAP_MAYMOVE)
                                    : mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (next == MAP_FAILED) throw std::bad_alloc();
    if (window_ != nullptr) {
      madvise(window_, kBytes, MADV_DONTNEED);  // Otherwise every window that was read would count as resident memory.
    } else {
      std::fill_n(static_cast<const void**>(next), kWords, dispatch_tables);
      mprotect(next, kBytes, PROT_READ);
    }
    window_ = static_cast<const void**>(next);
    used_ = 0;
  }

  std::mutex mutex_;
  const void** window_ = nullptr;
  size_t used_ = 0;
};

HandleWindows windows;

}  // namespace

void set_dispatch_tables(const void* tables) { dispatch_tables = tables; }

Handle issue_readable_handle() { return windows.issue(); }

}  // namespace heddle::ur
