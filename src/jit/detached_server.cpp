#include "jit/detached_server.h"

#include <sched.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <vector>

#include "support/error.h"

// glibc's other name for clone. ThreadSanitizer takes the usual one for a fork, and then finds its own state shared.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __clone(int (*body)(void*), void* stack, int flags, void* argument, ...);

namespace heddle::jit {
namespace {

constexpr size_t kGoBetweenStackBytes = 64 * 1024;

class Spawn {
 public:
  Spawn(const std::string& program, int socket) : program_(program) {
    posix_spawn_file_actions_init(&files_);
    posix_spawn_file_actions_adddup2(&files_, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files_, socket, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files_, STDERR_FILENO + 1);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes_);
    posix_spawnattr_setsigmask(&attributes_, &none);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGMASK);
  }
  Spawn(const Spawn&) = delete;
  Spawn& operator=(const Spawn&) = delete;
  ~Spawn() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&files_);
  }

  /// Returns an errno value. A go-between starts the server and ends, which orphans the server. The go-between shares
  /// our memory, so it costs no copy, and it raises no signal when it ends, which hides it from a plain wait().
  int run_detached() {
    std::vector<char> stack(kGoBetweenStackBytes);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);  // The program's handlers must not run in the go-between.
    const pid_t go_between = __clone(run, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK, this);
    int status = 0;
    const int error = go_between < 0 || waitpid(go_between, &status, __WALL) < 0 ? errno : WEXITSTATUS(status);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return error;
  }

 private:
  static int run(void* self) {
    const auto& spawn = *static_cast<const Spawn*>(self);
    const char* arguments[] = {spawn.program_.c_str(), "serve", nullptr};
    pid_t server = 0;
    return posix_spawn(&server, arguments[0], &spawn.files_, &spawn.attributes_, const_cast<char**>(arguments),
                       environ);
  }

  const std::string& program_;
  posix_spawn_file_actions_t files_;
  posix_spawnattr_t attributes_;
};

}  // namespace

Descriptor start_detached_server(const std::string& program) {
  int ends[2] = {-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  if (error == 0) error = Spawn(program, theirs.get()).run_detached();
  if (error != 0)
    fail(Status::compile_failed, "cannot start the kernel compiler {}: {}", program, std::strerror(error));
  return ours;
}

}  // namespace heddle::jit
