#include "compiler/inspect.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

#include <deque>

#include "compiler/common/bitcode.h"
#include "compiler/common/link.h"
#include "compiler/cpu/generate.h"
#include "compiler/cuda/generate.h"
#include "compiler/pack.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::compiler {
namespace {

std::string load_container(const std::string& path) {
  if (!path.ends_with(".ll")) return read_file(path);
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(read_file(path), problem, context);
  if (module == nullptr)
    fail(Status::invalid_binary, "{}:{}: error: {}", path, problem.getLineNo(), problem.getMessage().str());
  return pack(write_bitcode(*module), {.relocatable = true});
}

}  // namespace

std::string inspect(const std::vector<std::string>& paths, CompileOptions options) {
  std::deque<std::string> containers;
  CompileRequest request{.options = std::move(options)};
  for (const std::string& path : paths) {
    for (const ModuleImage& module : read_container(containers.emplace_back(load_container(path)))) {
      request.modules.push_back(module.bitcode);
      if (request.options.kernel.empty() && !module.kernels.empty())
        request.options.kernel = module.kernels.front().name;
    }
  }
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = link_kernel(request, context);
  llvm::Function& kernel = *module->getFunction(request.options.kernel);
  if (request.options.target == Target::cuda) return cuda::generate(kernel, request.options).code;
  const CompiledKernel compiled = cpu::generate(kernel, request.options, cpu::Output::assembly);
  if (compiled.mode == CpuMode::vector) return format("# vector, width {}\n{}", compiled.width, compiled.code);
  return format("# scalar{}{}\n{}", compiled.scalar_reason.empty() ? "" : ", because ", compiled.scalar_reason,
                compiled.code);
}

}  // namespace heddle::compiler
