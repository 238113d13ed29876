// Every child that has called exec raises SIGCHLD and shows in wait(). So the process is started by an intermediate
// one, the *go-between*, which never calls exec and is cloned to raise no signal. It shares our memory, so nothing is
// copied.
//
// Usually the go-between exits at once, and init adopts the orphan. But a program that is itself process 1 or a
// subreaper would adopt the orphan. In that case the go-between stays alive as the *keeper*, which reaps the process.
#include "jit/hidden_process.h"

#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <mutex>

#include "support/affinity.h"
#include "support/error.h"

// glibc's other name for clone. ThreadSanitizer takes the usual one for a fork, and then finds its own state shared.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __clone(int (*body)(void*), void* stack, int flags, void* argument, ...);

namespace heddle::jit {
namespace {

constexpr size_t kGoBetweenStackBytes = 64 * 1024;
constexpr uint64_t kMaxMessageBytes = uint64_t{1} << 31;

/// Blocks forks while the new process's end of a connection is open here. A forked child would keep that end open, and
/// we would never see the process finish. Its atfork handler is registered first, so a fork locks it last, after the
/// mutexes of this file's users.
std::mutex starting;
[[gnu::constructor]] void lock_for_forks() {
  pthread_atfork([] { starting.lock(); }, [] { starting.unlock(); }, [] { starting.unlock(); });
}

/// A keeper has no thread-local storage of its own, so it can use neither errno nor any library.
[[gnu::always_inline, clang::disable_sanitizer_instrumentation]] inline long system_call(long number, long first = 0,
                                                                                         long second = 0,
                                                                                         long third = 0,
                                                                                         long fourth = 0) {
  asm volatile("mov %4, %%r10; syscall"
               : "+a"(number)
               : "D"(first), "S"(second), "d"(third), "r"(fourth)
               : "rcx", "r10", "r11", "memory");
  return number;
}

constexpr uint64_t kChildSignal = uint64_t{1} << (SIGCHLD - 1);  // A signal set in the system call's format.
constexpr uint64_t kDefaultAction[4] = {};                       // A sigaction for SIG_DFL, likewise.

/// The keeper's main loop. It closes every descriptor, including `started`, which lets the starting thread go on. It
/// then reaps children until none is left or the program ends.
[[noreturn, gnu::noinline, gnu::no_stack_protector, clang::disable_sanitizer_instrumentation]] void keep(pid_t program,
                                                                                                         int started) {
  if (system_call(SYS_close_range, 0, UINT32_MAX) != 0) {  // Linux before 5.9.
    const long limit = sysconf(_SC_OPEN_MAX);
    for (long number = 0; number < limit; ++number) {
      if (number != started) system_call(SYS_close, number);
    }
    system_call(SYS_close, started);
  }
  for (long child = 0; child >= 0 && system_call(SYS_getppid) == program;) {
    child = system_call(SYS_wait4, -1, 0, WNOHANG);
    if (child == 0) system_call(SYS_rt_sigtimedwait, reinterpret_cast<long>(&kChildSignal), 0, 0, sizeof kChildSignal);
  }
  for (;;) system_call(SYS_exit);
}

bool adopts_orphans() {
  int is_subreaper = 0;
  prctl(PR_GET_CHILD_SUBREAPER, &is_subreaper);
  return is_subreaper != 0 || getpid() == 1;
}

class Spawn {
 public:
  Spawn(const CommandLine& command, int socket) : arguments_(argument_vector(command)) {
    const auto check = [&](int result) { error_ = result != 0 ? result : error_; };
    posix_spawn_file_actions_init(&files_);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
      check(posix_spawn_file_actions_adddup2(&files_, socket, stream));
    check(posix_spawn_file_actions_addopen(&files_, STDERR_FILENO, "/dev/null", O_RDWR, 0));
    check(posix_spawn_file_actions_addclosefrom_np(&files_, STDERR_FILENO + 1));
    sigset_t signals;
    posix_spawnattr_init(&attributes_);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  }
  Spawn(const Spawn&) = delete;
  Spawn& operator=(const Spawn&) = delete;
  ~Spawn() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&files_);
  }

  /// An errno value.
  int error() const { return error_; }

  /// Returns the keeper, which goes on using the stack, or 0 if there is none.
  pid_t run(char* stack_top) {
    if (error_ != 0) return 0;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);  // The program's handlers must not run in the go-between.
    const pid_t keeper = adopts_orphans() ? run_with_keeper(stack_top) : run_as_orphan(stack_top);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return keeper;
  }

 private:
  pid_t run_as_orphan(char* stack_top) {
    const auto body = [](void* self) {
      static_cast<Spawn*>(self)->start();
      return 0;
    };
    const pid_t go_between = __clone(body, stack_top, CLONE_VM | CLONE_VFORK, this);
    if (go_between < 0) error_ = errno;
    if (go_between > 0) waitpid(go_between, nullptr, __WALL);
    return 0;
  }

  pid_t run_with_keeper(char* stack_top) {
    int ends[2] = {-1, -1};
    if (above_standard_streams([&] { return pipe2(ends, O_CLOEXEC); }) != 0) {
      error_ = errno;
      return 0;
    }
    started_ = ends[1];
    // Without CLONE_UNTRACED, a debugger would take the keeper for a thread.
    const pid_t keeper = __clone(start_and_keep, stack_top, CLONE_VM | CLONE_UNTRACED, this);
    if (keeper < 0) error_ = errno;
    // Until it closes the pipe, the keeper borrows this thread's thread-local storage.
    char nothing = 0;
    system_call(SYS_close, ends[1]);
    while (system_call(SYS_read, ends[0], reinterpret_cast<long>(&nothing), 1) == -EINTR) {
    }
    close(ends[0]);
    return keeper > 0 ? keeper : 0;
  }

  [[clang::disable_sanitizer_instrumentation]] static int start_and_keep(void* self) {
    auto& spawn = *static_cast<Spawn*>(self);
    system_call(SYS_prctl, PR_SET_NAME, reinterpret_cast<long>("heddle-keeper"));
    system_call(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);
    system_call(SYS_prctl, PR_SET_PDEATHSIG, SIGCHLD);
    system_call(SYS_rt_sigaction, SIGCHLD, reinterpret_cast<long>(kDefaultAction), 0, sizeof kChildSignal);
    spawn.start();
    keep(spawn.program_, spawn.started_);
  }

  void start() {
    cpus_.bind_this_thread();
    pid_t process = 0;
    error_ = posix_spawn(&process, arguments_.front(), &files_, &attributes_, arguments_.data(), environ);
  }

  const std::vector<char*> arguments_;
  const CpuSet cpus_ = CpuSet::of_process();
  const pid_t program_ = getpid();
  posix_spawn_file_actions_t files_;
  posix_spawnattr_t attributes_;
  int started_ = -1;
  int error_ = 0;
};

std::pair<dev_t, ino_t> identity_of(const Descriptor& file) {
  struct stat status{};
  fstat(file.get(), &status);
  return {status.st_dev, status.st_ino};
}

void reap(pid_t keeper) {
  if (keeper != 0) TEMP_FAILURE_RETRY(waitpid(keeper, nullptr, __WCLONE));
}

}  // namespace

HiddenProcess::HiddenProcess(const CommandLine& command) : stack_(kGoBetweenStackBytes) {
  const auto refuse = [&](int cause) {
    fail(Status::system, "cannot start {}: {}", command.front(), std::strerror(cause));
  };
  const std::lock_guard lock(starting);
  int ends[2] = {-1, -1};
  if (above_standard_streams([&] { return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends); }) != 0)
    refuse(errno);
  connection_ = Descriptor(ends[0]);
  identity_ = identity_of(connection_);
  const Descriptor theirs(ends[1]);
  Spawn spawn(command, theirs.get());
  keeper_ = spawn.run(stack_.data() + stack_.size());
  if (spawn.error() == 0) return;
  reap(keeper_);
  refuse(spawn.error());
}

HiddenProcess::~HiddenProcess() {
  const bool is_owner = getpid() == owner_;
  if (!is_connected()) {
    connection_.release();  // Its number may be one of the program's files by now.
  } else if (is_owner) {
    shutdown(connection_.get(), SHUT_RDWR);
  }
  if (is_owner) reap(keeper_);
}

bool HiddenProcess::is_connected() const { return identity_of(connection_) == identity_; }

bool HiddenProcess::send(std::string_view message) const {
  const auto send_quietly = [&](const char* rest, size_t left) {
    return ::send(connection_.get(), rest, left, MSG_NOSIGNAL);
  };
  const uint64_t length = message.size();
  return is_connected() && transfer_all(reinterpret_cast<const char*>(&length), sizeof length, send_quietly) &&
         transfer_all(message.data(), message.size(), send_quietly);
}

std::optional<std::string> HiddenProcess::receive() const {
  uint64_t length = 0;
  if (!is_connected() || !read_all(connection_, reinterpret_cast<char*>(&length), sizeof length) ||
      length > kMaxMessageBytes || !is_connected())
    return std::nullopt;
  std::string message(length, '\0');
  if (!read_all(connection_, message.data(), message.size())) return std::nullopt;
  return message;
}

std::string HiddenProcess::read_to_end() const {
  std::string text;
  for (char block[4096];;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(connection_.get(), block, sizeof block));
    if (count <= 0) return text;
    text.append(block, count);
  }
}

}  // namespace heddle::jit
