#include "core/handle_table.h"

#include <atomic>

namespace heddle {

Handle issue_handle() {
  // Above every address that a process can map, and spaced like aligned pointers.
  static std::atomic<Handle> next = Handle{0x4844} << 48;
  return next.fetch_add(16, std::memory_order_relaxed);
}

}  // namespace heddle
