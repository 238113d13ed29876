// Writing a word of memory, and waiting for one.
#pragma once

#include <cstdint>
#include <vector>

#include "core/memory/transfer.h"

namespace heddle {

/// On an aligned word of memory that the runtime knows, which it keeps alive.
struct WordOperation {
  /// All but the first are waits, and look only at the word's bits that are in `mask`.
  enum class Action : uint8_t {
    write,
    until_at_least,
    until_equal,
    until_any_set,    // Of the bits of `value`.
    until_any_clear,  // Of the bits that are not in `value`.
  };

  Place word;
  size_t bytes = 0;  // 4 or 8.
  Action action = Action::write;
  uint64_t value = 0;
  uint64_t mask = UINT64_MAX;

  bool is_wait() const { return action != Action::write; }
  bool is_met_by(uint64_t seen) const;

  /// The two below need this.
  bool host_can_reach() const;
  uint64_t read_on_host() const;
  void write_on_host() const;
};

/// Runs in order. A wait ends early once a device has faulted.
struct Words {
  std::vector<WordOperation> operations;

  /// For words that the host can reach. It blocks for as long as they wait.
  void run_on_host() const;
};

}  // namespace heddle
