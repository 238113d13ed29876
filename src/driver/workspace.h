// The driver's temporary folder, and the running of tools such as clang.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "support/process.h"

namespace heddle::driver {

/// Thrown when a tool has failed. The tool has already printed the reason.
struct ToolFailure {
  int exit_code = 1;
};

/// A private temporary folder, which the destructor removes, and the tools that work in it. A termination signal stops
/// the running tool at once, but ends this process only after the folder is removed. A process may have only one
/// workspace at a time.
class Workspace {
 public:
  struct Options {
    bool show_commands = false;
    bool dry_run = false;
  };

  explicit Workspace(Options options);
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const std::string& folder() const { return folder_; }

  /// A path that nothing uses yet, ending in `name`.
  std::string new_path(std::string_view name);
  std::string new_file(std::string_view name, std::string_view bytes);

  /// A running tool. The destructor terminates it unless it was waited for.
  class Tool {
   public:
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    ~Tool();

    /// Returns the exit code.
    int wait();

   private:
    friend Workspace;
    Tool(std::string name, pid_t process) : name_(std::move(name)), process_(process) {}

    std::string name_;
    pid_t process_;  // 0 once it has ended, and in a dry run.
  };

  /// Starts a tool. A very long command line is passed in a response file.
  Tool start(const CommandLine& command, const Redirections& redirections = {});

  /// Throws ToolFailure unless the tool succeeds.
  void run(const CommandLine& command);

 private:
  Options options_;
  std::string folder_;
  unsigned paths_issued_ = 0;
};

}  // namespace heddle::driver
