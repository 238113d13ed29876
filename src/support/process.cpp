#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.h"

namespace heddle {
namespace {

[[noreturn]] void fail_to_start(const CommandLine& command, int cause) {
  fail(Status::system, "cannot start {}: {}", command.front(), std::strerror(cause));
}

std::string quote_for_shell(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\"'`$\\*?[]{}()<>|&;#~!") == std::string::npos) return word;
  std::string quoted = "'";
  for (const char character : word) quoted += character == '\'' ? std::string("'\\''") : std::string(1, character);
  return quoted + "'";
}

}  // namespace

std::vector<char*> argument_vector(const CommandLine& command) {
  std::vector<char*> pointers;
  pointers.reserve(command.size() + 1);
  for (const std::string& argument : command) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

pid_t start_process(const CommandLine& command, const Redirections& redirections) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int stream, const std::string& path, int flags) {
    if (!path.empty()) posix_spawn_file_actions_addopen(&actions, stream, path.c_str(), flags, 0666);
  };
  redirect(STDIN_FILENO, redirections.input, O_RDONLY);
  redirect(STDOUT_FILENO, redirections.output, O_WRONLY | O_CREAT | O_TRUNC);
  redirect(STDERR_FILENO, redirections.error, O_WRONLY | O_CREAT | O_TRUNC);

  pid_t process = 0;
  const std::vector<char*> arguments = argument_vector(command);
  const int cause = posix_spawnp(&process, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) fail_to_start(command, cause);
  return process;
}

void replace_process(const CommandLine& command) {
  const std::vector<char*> arguments = argument_vector(command);
  // execvp would hand a file of unknown format to the shell, so it serves only to search PATH.
  (command.front().find('/') == std::string::npos ? execvp : execv)(arguments.front(), arguments.data());
  fail_to_start(command, errno);
}

void replace_process(int program_descriptor, const CommandLine& command) {
  fexecve(program_descriptor, argument_vector(command).data(), environ);
  fail_to_start(command, errno);
}

ExitStatus wait_for_process(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) fail(Status::system, "cannot wait for process {}: {}", process, std::strerror(errno));
  }
  if (WIFSIGNALED(status)) return {.code = 128 + WTERMSIG(status), .signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

std::string display_command(const CommandLine& command) {
  std::string line;
  for (const std::string& word : command) line += (line.empty() ? "" : " ") + quote_for_shell(word);
  return line;
}

}  // namespace heddle
