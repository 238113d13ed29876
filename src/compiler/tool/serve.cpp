#include "compiler/tool/serve.h"

#include <llvm/Demangle/Demangle.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <optional>
#include <thread>

#include "compiler/cpu/generate.h"
#include "compiler/cuda/generate.h"
#include "compiler/link/link.h"
#include "support/encoding.h"

namespace heddle::compiler {
namespace {

/// The latest request that brought modules, and the program that points into it.
struct KeptProgram {
  explicit KeptProgram(std::string request)
      : message(std::move(request)), program(decode<CompileRequest>(message).modules) {}

  const std::string message;
  Program program;
};

CompileReply compile(Program& program, const CompileOptions& options) {
  try {
    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module = link_kernel(program, options, context);
    llvm::Function& kernel = *module->getFunction(options.kernel);
    if (options.target == Target::cuda) return {.kernel = cuda::generate(kernel, options)};
    return {.kernel = cpu::generate(kernel, options)};
  } catch (const Error& error) {
    return {.error = format("cannot compile the kernel {}: {}", llvm::demangle(options.kernel), error.what())};
  }
}

}  // namespace

void serve() {
  // A compilation may take long, and must not outlive the program that wanted it.
  std::thread([] {
    for (pollfd output{.fd = STDOUT_FILENO}; poll(&output, 1, -1) < 1;) {
    }
    _exit(0);
  }).detach();

  std::optional<KeptProgram> kept;
  for (uint64_t length = 0; std::fread(&length, sizeof length, 1, stdin) == 1;) {
    std::string message(length, '\0');
    if (std::fread(message.data(), 1, length, stdin) != length) return;
    const auto request = decode<CompileRequest>(message);
    if (!kept || !request.modules.empty()) kept.emplace(std::move(message));
    const std::string reply = encode(encode(compile(kept->program, request.options)));
    std::fwrite(reply.data(), 1, reply.size(), stdout);
    std::fflush(stdout);
  }
}

}  // namespace heddle::compiler
