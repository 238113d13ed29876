// Processes that the runtime starts inside a program that has children, signals and descriptors of its own.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/descriptor.h"
#include "support/process.h"

namespace heddle::jit {

/// A child process that the program's wait() and SIGCHLD never see, even if the program is process 1 or a subreaper. It
/// has its own process group, and may run on all of the process's CPUs. It inherits none of the program's descriptors,
/// ignored signals or blocked signals. Its exit status is not available.
class HiddenProcess {
 public:
  /// The process's standard input and output are connected to this object, and its standard error is /dev/null.
  /// The command begins with a path. Throws Status::system, with the cause, if it cannot start.
  explicit HiddenProcess(const CommandLine& command);
  HiddenProcess(const HiddenProcess&) = delete;
  HiddenProcess& operator=(const HiddenProcess&) = delete;

  /// Closes the process's input, and may wait for it to exit. In a forked child, this leaves the process to the parent.
  ~HiddenProcess();

  /// A message is a 64-bit length and that many bytes. Both calls fail if the process has ended, or if the program has
  /// closed the connection, as a daemon does when it closes every descriptor. One thread may send while another
  /// receives.
  [[nodiscard]] bool send(std::string_view message) const;
  std::optional<std::string> receive() const;

  /// Returns all that the process and its children write, once they have ended.
  std::string read_to_end() const;

 private:
  bool is_connected() const;

  const pid_t owner_ = getpid();
  Descriptor connection_;
  std::pair<dev_t, ino_t> identity_;  // The connection's device and inode, to detect a reused descriptor.
  pid_t keeper_ = 0;
  std::vector<char> stack_;  // The stack of the intermediate process (hidden_process.cpp).
};

}  // namespace heddle::jit
