#include "cli/child.h"

#include <signal.h>

#include <atomic>
#include <cstdlib>
#include <map>

#include "cli/commands.h"

namespace heddle::cli {
namespace {

std::atomic<pid_t> child = 0;
std::atomic<int> early_signal = 0;  // One that came before the program's id was known.

void forward_signal(int number, siginfo_t* info, void*) {
  if (child == 0) {
    early_signal = number;
  } else if (info->si_code != SI_KERNEL) {  // A terminal has sent its signals to the program too.
    kill(child, number);
  }
}

}  // namespace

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
