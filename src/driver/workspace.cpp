#include "driver/workspace.h"

#include <sys/wait.h>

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

// Well below the smallest limit that Linux puts on arguments and environment together.
constexpr size_t kLongestCommandBytes = 64 * 1024;

std::atomic<int> deferred_signal = 0;
std::atomic<pid_t> awaited_tool = 0;

void defer_signal(int number) {
  deferred_signal = number;
  if (const pid_t tool = awaited_tool) kill(tool, number);
}

/// Signals that the caller ignores, as under nohup, stay ignored.
void handle_ending_signals(void (*handler)(int)) {
  struct sigaction action = {};  // No SA_RESTART, so that the signal interrupts a read from a terminal too.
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
  std::signal(SIGCHLD, SIG_DFL);  // If SIGCHLD were ignored, the tools' exit codes would be lost.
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

Workspace::Tool Workspace::start(const CommandLine& command, const Redirections& redirections) {
  if (deferred_signal != 0) throw ToolFailure{};
  if (options_.show_commands) std::fprintf(stderr, " %s\n", display_command(command).c_str());
  if (options_.dry_run) return {command[0], 0};
  if (size_in_bytes(command) <= kLongestCommandBytes) return {command[0], start_process(command, redirections)};

  const std::string arguments = new_file("arguments", response_file_text({command.begin() + 1, command.end()}));
  return {command[0], start_process({command[0], "@" + arguments}, redirections)};
}

void Workspace::run(const CommandLine& command) {
  if (const int exit_code = start(command).wait()) throw ToolFailure{exit_code};
}

Workspace::Tool::~Tool() {
  if (process_ == 0) return;
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

int Workspace::Tool::wait() {
  if (process_ == 0) return 0;
  awaited_tool = process_;
  if (deferred_signal != 0) kill(process_, deferred_signal);
  const ExitStatus status = wait_for_process(std::exchange(process_, 0));
  awaited_tool = 0;

  if (deferred_signal != 0) throw ToolFailure{};
  if (status.signal != 0 && status.signal != SIGPIPE) {
    fail(Status::system, "{} was ended by a signal: {}", name_, strsignal(status.signal));
  }
  return status.code;
}

}  // namespace heddle::driver
