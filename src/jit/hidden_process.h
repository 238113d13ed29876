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

/// A process that the program's wait() and SIGCHLD never see, even if the program is process 1 or a subreaper. It has
/// a process group of its own and all of the process's CPUs, and none of the program's descriptors, ignored signals or
/// blocked ones. Its exit status is not known.
class HiddenProcess {
 public:
  /// Which of its standard streams are joined to this object. The others are /dev/null.
  enum class Joined { input_and_output, error };

  /// The command begins with a path. Throws Status::system, with the cause, if it cannot start.
  HiddenProcess(const CommandLine& command, Joined streams);
  HiddenProcess(const HiddenProcess&) = delete;
  HiddenProcess& operator=(const HiddenProcess&) = delete;

  /// Ends its input, and may wait for it to exit. In a forked child, this leaves it to the parent.
  ~HiddenProcess();

  /// A message is a 64-bit length and that many bytes. Both fail if the process has ended, or if the program has
  /// closed the connection, as daemons do with all that they do not know. One thread may send while another receives.
  [[nodiscard]] bool send(std::string_view message) const;
  std::optional<std::string> receive() const;

  /// All that it and its children write, until they have ended.
  std::string read_to_end() const;

 private:
  bool is_connected() const;

  const pid_t owner_ = getpid();
  Descriptor connection_;
  std::pair<dev_t, ino_t> identity_;  // Of the connection.
  pid_t keeper_ = 0;
  std::vector<char> stack_;  // The go-between's.
};

}  // namespace heddle::jit
