#pragma once

#include "backends/cpu/page_heap.h"

namespace heddle::cpu {

/// Blocks writes to some pages while they are being replaced. A thread that writes to them waits until this object is
/// destroyed, and then writes to whatever is mapped there. Reads are not blocked. A process has one hold at a time.
///
/// It uses userfaultfd, which the writers do not notice. Where the system forbids that, as containers often do, it
/// makes the pages read-only, and the writers wait in the SIGSEGV handler.
class WriteHold {
 public:
  /// The pages are private, and may be read and written. Throws out_of_memory at the limit on mappings.
  explicit WriteHold(Pages pages);
  WriteHold(const WriteHold&) = delete;
  ~WriteHold();

 private:
  const Pages pages_;
  const int descriptor_;  // The userfaultfd, or -1.
};

}  // namespace heddle::cpu
