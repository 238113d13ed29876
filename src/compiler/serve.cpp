#include "compiler/serve.h"

#include <llvm/Demangle/Demangle.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "compiler/common/link.h"
#include "compiler/cpu/generate.h"
#include "compiler/cuda/generate.h"
#include "support/encoding.h"

namespace heddle::compiler {

CompileReply compile(const CompileRequest& request) {
  const CompileOptions& options = request.options;
  try {
    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module = link_kernel(request, context);
    llvm::Function& kernel = *module->getFunction(options.kernel);
    if (options.target == Target::cuda) return {.kernel = cuda::generate(kernel, options)};
    return {.kernel = cpu::generate(kernel, options)};
  } catch (const Error& error) {
    return {.error = format("cannot compile the kernel {}: {}", llvm::demangle(options.kernel), error.what())};
  }
}

void serve() {
  // A compilation may take long, and must not outlive the program that wanted it.
  std::thread([] {
    for (pollfd output{.fd = STDOUT_FILENO}; poll(&output, 1, -1) < 1;) {
    }
    _exit(0);
  }).detach();

  for (uint64_t length = 0; std::fread(&length, sizeof length, 1, stdin) == 1;) {
    std::string request(length, '\0');
    if (std::fread(request.data(), 1, length, stdin) != length) return;
    const std::string reply = encode(encode(compile(decode<CompileRequest>(request))));
    std::fwrite(reply.data(), 1, reply.size(), stdout);
    std::fflush(stdout);
  }
}

}  // namespace heddle::compiler
