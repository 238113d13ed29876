// Stream memory operations: writing a word of memory, and waiting until a word has some value.
#pragma once

#include <cstdint>
#include <vector>

#include "core/memory/transfer.h"

namespace heddle {

/// One operation on an aligned word in a registered allocation. It keeps the allocation alive.
struct WordOperation {
  /// All but the first are waits, and look only at the word's bits that are in `mask`.
  enum class Action : uint8_t {
    write,
    until_at_least,
    until_equal,
    until_any_set,    // Until any bit of `value` is set.
    until_any_clear,  // Until any bit that is not in `value` is clear.
  };

  Place word;
  size_t bytes = 0;  // 4 or 8.
  Action action = Action::write;
  uint64_t value = 0;
  uint64_t mask = UINT64_MAX;

  bool is_wait() const { return action != Action::write; }
  bool is_met_by(uint64_t seen) const;

  /// read_on_host and write_on_host require this to be true.
  bool host_can_reach() const;
  uint64_t read_on_host() const;
  void write_on_host() const;
};

/// A command whose operations run in order. A wait ends early once a device has faulted.
struct Words {
  std::vector<WordOperation> operations;

  /// The host must be able to reach every word. Blocks until the last wait is satisfied.
  void run_on_host() const;
};

}  // namespace heddle
