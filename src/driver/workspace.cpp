#include "driver/workspace.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "driver/response_file.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::driver {
namespace {

constexpr int kEndingSignals[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

// Well inside the least that Linux allows for arguments and environment together.
constexpr size_t kLongestCommandBytes = 64 * 1024;

std::atomic<int> deferred_signal = 0;
std::atomic<pid_t> running_tool = 0;

void defer_signal(int number) {
  deferred_signal = number;
  if (const pid_t tool = running_tool) kill(tool, number);
}

/// Signals that the caller ignores, as under nohup, stay ignored.
void handle_ending_signals(void (*handler)(int)) {
  struct sigaction action = {};  // With no SA_RESTART, so that a read from a terminal ends too.
  action.sa_handler = handler;
  for (const int number : kEndingSignals) {
    struct sigaction current = {};
    sigaction(number, nullptr, &current);
    if (current.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

size_t size_in_bytes(const CommandLine& command) {
  size_t bytes = 0;
  for (const std::string& word : command) bytes += word.size() + 1;
  return bytes;
}

}  // namespace

Workspace::Workspace(Options options) : options_(options) {
  const char* chosen = std::getenv("TMPDIR");
  const std::string parent = std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
  folder_ = (std::filesystem::path(parent) / "heddle-XXXXXX").string();
  std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, the tools' exit codes would be lost.
  handle_ending_signals(defer_signal);
  if (mkdtemp(folder_.data()) == nullptr) {
    fail(Status::system, "cannot make a temporary folder in {}: {}", parent, std::strerror(errno));
  }
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
  handle_ending_signals(SIG_DFL);
  if (deferred_signal != 0) std::raise(deferred_signal);
}

std::string Workspace::new_path(std::string_view name) {
  const std::string subfolder = format("{}/{}", folder_, paths_issued_++);
  std::filesystem::create_directory(subfolder);
  return format("{}/{}", subfolder, name);
}

std::string Workspace::new_file(std::string_view name, std::string_view bytes) {
  std::string path = new_path(name);
  write_file(path, bytes);
  return path;
}

int Workspace::run(const CommandLine& command, const Redirections& redirections) {
  if (options_.show_commands) std::fprintf(stderr, " %s\n", display_command(command).c_str());
  if (options_.dry_run) return 0;

  CommandLine shortened = command;
  if (size_in_bytes(command) > kLongestCommandBytes) {
    shortened = {command[0], "@" + new_file("arguments", response_file_text({command.begin() + 1, command.end()}))};
  }
  const pid_t tool = start_process(shortened, redirections);
  running_tool = tool;
  if (deferred_signal != 0) kill(tool, deferred_signal);
  const ExitStatus status = wait_for_process(tool);
  running_tool = 0;

  if (deferred_signal != 0) throw ToolFailure{};
  if (status.signal != 0 && status.signal != SIGPIPE) {
    fail(Status::system, "{} was ended by a signal: {}", command[0], strsignal(status.signal));
  }
  return status.code;
}

void Workspace::run_checked(const CommandLine& command, const Redirections& redirections) {
  if (const int code = run(command, redirections)) throw ToolFailure{code};
}

}  // namespace heddle::driver
