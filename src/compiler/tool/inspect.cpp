#include "compiler/tool/inspect.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

#include <deque>

#include "compiler/cpu/generate.h"
#include "compiler/cuda/generate.h"
#include "compiler/ir/bitcode.h"
#include "compiler/link/link.h"
#include "compiler/tool/pack.h"
#include "support/container_search.h"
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

std::string code_of(Program& program, const CompileOptions& options) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = link_kernel(program, options, context);
  llvm::Function& kernel = *module->getFunction(options.kernel);
  if (options.target == Target::cuda) return cuda::generate(kernel, options).code;
  const CompiledKernel compiled = cpu::generate(kernel, options, cpu::Output::assembly);
  if (compiled.mode == CpuMode::vector) return format("# vector, width {}\n{}", compiled.width, compiled.code);
  return format("# scalar{}{}\n{}", compiled.scalar_reason.empty() ? "" : ", because ", compiled.scalar_reason,
                compiled.code);
}

std::vector<ModuleImage> embedded_modules(std::string_view rest) {
  std::vector<ModuleImage> modules;
  for (size_t start = find_container(rest); start != std::string_view::npos; start = find_container(rest)) {
    rest.remove_prefix(start);
    llvm::append_range(modules, read_container(rest));
    rest.remove_prefix(container_at(rest.data()).size());
  }
  return modules;
}

}  // namespace

std::string inspect(const std::vector<std::string>& paths, CompileOptions options) {
  std::deque<std::string> containers;
  std::vector<std::string_view> bitcode;
  for (const std::string& path : paths) {
    for (const ModuleImage& module : read_container(containers.emplace_back(load_container(path)))) {
      bitcode.push_back(module.bitcode);
      if (options.kernel.empty() && !module.kernels.empty()) options.kernel = module.kernels.front().name;
    }
  }
  Program program(std::move(bitcode));
  return code_of(program, options);
}

void inspect_all(const std::string& path, CompileOptions options, llvm::raw_ostream& output) {
  const std::string bytes = read_file(path);
  const std::vector<ModuleImage> modules = embedded_modules(bytes);
  if (modules.empty()) fail(Status::not_found, "{} holds no kernel that Heddle built", path);
  for (const ModuleImage& module : modules) {
    std::vector<std::string_view> bitcode = {module.bitcode};
    for (const ModuleImage& other : modules) {
      if (&other != &module && module.is_relocatable && other.is_relocatable) bitcode.push_back(other.bitcode);
    }
    Program program(std::move(bitcode));
    for (const KernelInfo& kernel : module.kernels) {
      options.kernel = kernel.name;
      output << "// kernel " << kernel.name << "\n";
      output << code_of(program, options);
    }
  }
}

}  // namespace heddle::compiler
