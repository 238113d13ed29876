#include "compiler/tool/serve.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <optional>
#include <thread>
#include <tuple>

#include "compiler/tool/compile.h"
#include "support/encoding.h"
#include "support/error.h"

namespace heddle::compiler {
namespace {

/// The latest request that brought modules, and the program that points into it.
struct KeptProgram {
  explicit KeptProgram(std::string request)
      : message(std::move(request)), program(decode<CompileRequest>(message).modules) {}

  const std::string message;
  Program program;
};

/// A copy of the standard output, which the linker borrows at times.
int replies = -1;
/// The kernel and the pass under way, and the reply that a crash in it sends. That is ready beforehand, because a
/// signal handler may not allocate.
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

/// Takes the place of LLVM's handler, which allocates as it prints a stack trace, and so hangs after a crash in malloc.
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

}  // namespace

void serve() {
  replies = dup(STDOUT_FILENO);
  report_faults();
  // A compilation may take long, and must not outlive the program that wanted it.
  std::thread([] {
    for (pollfd output{.fd = replies}; poll(&output, 1, -1) < 1;) {
    }
    _exit(0);
  }).detach();

  std::optional<KeptProgram> kept;
  for (uint64_t length = 0; std::fread(&length, sizeof length, 1, stdin) == 1;) {
    std::string message(length, '\0');
    if (std::fread(message.data(), 1, length, stdin) != length) return;
    const auto request = decode<CompileRequest>(message);
    if (!kept || !request.modules.empty()) kept.emplace(std::move(message));
    const CompileReply reply = compile(kept->program, request.options);
    crash_reply.clear();
    send(message_of(reply));
  }
}

}  // namespace heddle::compiler
