// Starting other programs. No shell is involved, so each argument reaches the program as it is. This is for Heddle's
// own commands: inside a user's program, use jit/hidden_process.h.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace heddle {

/// A program, looked up in PATH unless it has a slash, and its arguments.
using CommandLine = std::vector<std::string>;

/// The null-terminated argv that exec takes. It points into `command`.
std::vector<char*> argument_vector(const CommandLine& command);

/// Files to use as a child's standard streams. With an empty path, the child inherits the parent's stream.
struct Redirections {
  std::string input;
  std::string output;
  std::string error;
};

/// These throw Status::system, naming the program and the cause, if it cannot start.
pid_t start_process(const CommandLine& command, const Redirections& redirections = {});
[[noreturn]] void replace_process(const CommandLine& command);
[[noreturn]] void replace_process(int program_descriptor, const CommandLine& command);

struct ExitStatus {
  int code = 0;    // As a shell reports it: 128 plus the signal, if there was one.
  int signal = 0;  // The one that ended the process, or 0.
};

ExitStatus wait_for_process(pid_t process);

/// The command as one would type it into a shell. For display only.
std::string display_command(const CommandLine& command);

}  // namespace heddle
