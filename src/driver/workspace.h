#pragma once

#include <string>
#include <string_view>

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

  /// Returns the exit code. A very long command is passed in a response file.
  int run(const CommandLine& command, const Redirections& redirections = {});

  /// Throws ToolFailure unless the tool succeeds.
  void run_checked(const CommandLine& command, const Redirections& redirections = {});

 private:
  Options options_;
  std::string folder_;
  unsigned paths_issued_ = 0;
};

}  // namespace heddle::driver
