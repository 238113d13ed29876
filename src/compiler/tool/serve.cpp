#include "compiler/tool/serve.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>
#include <poll.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <tuple>

#include "compiler/tool/compile.h"
#include "jit/background_request.h"
#include "jit/cache.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/thread.h"

namespace heddle::compiler {
namespace {

/// The latest request that contained modules, and the Program that points into its bytes.
struct KeptProgram {
  /// `modules_of` finds the modules in a message.
  KeptProgram(std::string request, const auto& modules_of)
      : message(std::move(request)), program(modules_of(message)) {}

  const std::string message;
  Program program;
};

/// A duplicate of standard output, since the linker redirects the original while it runs.
int replies = -1;
/// The kernel and the pass under way, and the reply to send if that pass crashes. The reply is built beforehand,
/// because a signal handler may not allocate.
std::string current_kernel, current_step, crash_reply;

std::string message_of(const CompileReply& reply) { return encode(encode(reply)); }

void send(std::string_view message) {
  for (ssize_t sent = 0; !message.empty(); message.remove_prefix(std::max<ssize_t>(sent, 0))) {
    sent = write(replies, message.data(), message.size());
    if (sent < 0 && errno != EINTR) return;
  }
}

CompileReply refusal(const std::string& cause) {
  return {.error = format("cannot compile the kernel {}: {}", llvm::demangle(current_kernel), cause)};
}

/// Replaces LLVM's handler, which allocates as it prints a stack trace, and so hangs after a crash in malloc.
void on_crash(int signal) {
  send(crash_reply);
  llvm::sys::RunInterruptHandlers();  // Removes temporary files.
  std::ignore = std::raise(signal);
}

void report_faults() {
  struct sigaction action{};
  action.sa_handler = on_crash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);  // LLVM has set up a stack for signals.
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) sigaction(signal, &action, nullptr);
  llvm::install_fatal_error_handler([](void*, const char* cause, bool) {
    send(message_of(refusal(describe_fault(current_kernel, current_step, cause))));
    _exit(1);
  });
  // Running out of memory says nothing about the kernel, so the process exits with no reply, and the runtime may try
  // again.
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { _exit(1); });
}

CompileReply compile(Program& program, const CompileOptions& options) {
  current_kernel = options.kernel;
  const auto before = [](llvm::StringRef step) {
    current_step = step;
    crash_reply = message_of(refusal(describe_fault(current_kernel, step, "it crashed")));
  };
  try {
    return {.kernel = compile_kernel(program, options, Compilation::Output::loadable, {.before = before})};
  } catch (const Error& error) {
    return refusal(error.what());
  }
}

void answer(const CompileReply& reply) {
  crash_reply.clear();
  send(message_of(reply));
}

/// Returns nothing at the end of the input.
std::optional<std::string> read_message() {
  uint64_t length = 0;
  if (std::fread(&length, sizeof length, 1, stdin) != 1) return std::nullopt;
  std::string message(length, '\0');
  if (std::fread(message.data(), 1, length, stdin) != length) return std::nullopt;
  return message;
}

/// Reads messages as soon as they come, so that the sender never waits for a compilation.
class Inbox {
 public:
  Inbox() {
    std::thread([this] {
      for (bool is_open = true; is_open;) {
        std::optional<std::string> message = read_message();
        is_open = message.has_value();
        const std::lock_guard lock(mutex_);
        messages_.push_back(std::move(message));
        arrived_.notify_one();
      }
    }).detach();
  }

  std::optional<std::string> take() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [&] { return !messages_.empty(); });
    std::optional<std::string> message = std::move(messages_.front());
    messages_.pop_front();
    return message;
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::optional<std::string>> messages_;
};

bool has_program_ended(int wait_ms) {
  pollfd output{.fd = replies};
  return poll(&output, 1, wait_ms) == 1;
}

CompileReply compile_and_store(Program& program, const jit::BackgroundRequest& job) {
  const jit::Cache cache(job.cache_root, job.cache_bytes);
  // Do not recreate a cache folder that has been removed since the request.
  const auto is_writable = [&] { return access(cache.folder().c_str(), W_OK) == 0; };
  if (!is_writable()) return has_program_ended(0) ? refusal("nobody needs it") : compile(program, job.request.options);
  const jit::Cache::Claim claim = cache.claim(job.key);
  if (std::optional<CompiledKernel> kernel = cache.find(job.key)) return {.kernel = std::move(*kernel)};
  CompileReply reply = compile(program, job.request.options);
  if (reply.error.empty() && is_writable()) cache.store(job.key, reply.kernel);
  return reply;
}

}  // namespace

void serve() {
  replies = dup(STDOUT_FILENO);
  report_faults();
  // A compilation may take long, so a thread ends this process as soon as the program has gone. If that thread cannot
  // start, the kernel is still compiled.
  std::ignore = start_thread(
      "heddle-watcher",
      [](void*) -> void* {
        while (!has_program_ended(-1)) {
        }
        _exit(0);
      },
      nullptr);

  std::optional<KeptProgram> kept;
  const auto modules_of = [](std::string_view message) { return decode<CompileRequest>(message).modules; };
  while (std::optional<std::string> message = read_message()) {
    const auto request = decode<CompileRequest>(*message);
    if (!kept || !request.modules.empty()) kept.emplace(std::move(*message), modules_of);
    answer(compile(kept->program, request.options));
  }
}

void serve_in_background() {
  replies = dup(STDOUT_FILENO);
  report_faults();
  std::ignore = std::signal(SIGPIPE, SIG_IGN);

  static Inbox& inbox = *new Inbox;  // Its thread may still be running at exit.
  std::optional<KeptProgram> kept;
  const auto modules_of = [](std::string_view message) {
    return decode<jit::BackgroundRequest>(message).request.modules;
  };
  while (std::optional<std::string> message = inbox.take()) {
    const auto job = decode<jit::BackgroundRequest>(*message);
    if (!kept || !job.request.modules.empty()) kept.emplace(std::move(*message), modules_of);
    answer(compile_and_store(kept->program, job));
  }
}

}  // namespace heddle::compiler
