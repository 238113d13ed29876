#include "cli/child.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>

#include "cli/commands.h"
#include "support/error.h"

namespace heddle::cli {
namespace {

std::atomic<pid_t> child = 0;
std::atomic<int> early_signal = 0;  // A signal that arrived before the program's process id was known.

void forward_signal(int number, siginfo_t* info, void*) {
  if (child == 0) {
    early_signal = number;
  } else if (info->si_code != SI_KERNEL) {  // The terminal's own signals reach the program anyway.
    kill(child, number);
  }
}

}  // namespace

void fail_to_write(const std::string& path) { fail(Status::system, "cannot write {}: {}", path, std::strerror(errno)); }

void check_writable(const std::string& path, const std::string& program) {
  namespace fs = std::filesystem;
  std::error_code unrelated;
  if (fs::equivalent(path, program, unrelated)) fail(Status::invalid_value, "the output would replace {}", program);
  if (fs::is_fifo(path)) return;
  const bool existed = fs::exists(fs::symlink_status(path));
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) fail_to_write(path);
  close(file);
  if (!existed) fs::remove(path);
}

ExitStatus run_observed(const char* observer, const std::string& file, const CommandLine& arguments,
                        driver::Workspace& workspace) {
  const CommandLine command = prepare_program(file, arguments, {"-g"}, workspace);

  struct sigaction action{};
  action.sa_sigaction = forward_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  std::map<int, struct sigaction> previous;
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaction(number, &action, &previous[number]);

  setenv("HEDDLE_OBSERVER", observer, 1);
  child = start_process(command);
  if (const int number = early_signal.exchange(0)) kill(child, number);
  unsetenv("HEDDLE_OBSERVER");
  const ExitStatus status = wait_for_process(child);
  child = 0;
  for (const auto& [number, displaced] : previous) sigaction(number, &displaced, nullptr);
  return status;
}

}  // namespace heddle::cli
