#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "support/process.h"

namespace heddle::driver {

/// A tool failed, and has told the user why.
struct ToolFailure {
  int exit_code = 1;
};

/// A private folder for temporary files, and the tools that work in it. The folder goes with this object.
/// A signal that asks the process to end stops the running tool, and takes effect once the folder is gone.
/// A process has one workspace at a time.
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

  /// A running program. Unless it was waited for, it is stopped when this object goes.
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

  /// A very long command is passed in a response file.
  Tool start(const CommandLine& command, const Redirections& redirections = {});

  /// Throws ToolFailure unless the tool succeeds.
  void run(const CommandLine& command);

 private:
  Options options_;
  std::string folder_;
  unsigned paths_issued_ = 0;
};

}  // namespace heddle::driver
