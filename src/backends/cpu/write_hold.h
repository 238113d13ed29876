#pragma once

#include "backends/cpu/page_heap.h"

namespace heddle::cpu {

/// While this lasts, a thread that writes to the pages waits, and afterwards it writes to whatever is mapped there by
/// then. Reads go on. A process has one hold at a time.
///
/// It uses userfaultfd, which the writers do not notice. Where the system forbids that, as containers often do, it
/// makes the pages read-only, and the writers wait in the handler of SIGSEGV.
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
