#include "compiler/tool/inspect.h"

#include <deque>

#include "compiler/ir/bitcode.h"
#include "compiler/tool/compile.h"
#include "compiler/tool/pack.h"
#include "support/container.h"
#include "support/container_search.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::compiler {
namespace {

std::string load_container(const std::string& path) {
  if (!path.ends_with(".ll")) return read_file(path);
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = read_text(path, context);
  return pack(write_bitcode(*module), {.relocatable = true});
}

std::string code_of(Program& program, const CompileOptions& options, const Observer& observer) {
  const CompiledKernel compiled = compile_kernel(program, options, Compilation::Output::text, observer);
  if (options.target == Target::cuda) return compiled.code;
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

std::string inspect(const std::vector<std::string>& paths, CompileOptions options, const Observer& observer) {
  std::deque<std::string> containers;
  std::vector<std::string_view> bitcode;
  for (const std::string& path : paths) {
    for (const ModuleImage& module : read_container(containers.emplace_back(load_container(path)))) {
      if (bitcode.empty() && module.warp_size != 0) options.warp_size = module.warp_size;
      bitcode.push_back(module.bitcode);
      if (options.kernel.empty() && !module.kernels.empty()) options.kernel = module.kernels.front().name;
    }
  }
  Program program(std::move(bitcode));
  return code_of(program, options, observer);
}

void inspect_all(const std::string& path, CompileOptions options, const Observer& observer, llvm::raw_ostream& output) {
  const std::string bytes = read_file(path);
  const std::vector<ModuleImage> modules = embedded_modules(bytes);
  if (modules.empty()) fail(Status::not_found, "{} holds no kernel that Heddle built", path);
  const uint32_t device_warp_size = options.warp_size;
  for (const ModuleImage& module : modules) {
    options.warp_size = module.warp_size != 0 ? module.warp_size : device_warp_size;
    std::vector<std::string_view> bitcode = {module.bitcode};
    for (const ModuleImage& other : modules) {
      if (&other != &module && module.is_relocatable && other.is_relocatable) bitcode.push_back(other.bitcode);
    }
    Program program(std::move(bitcode));
    for (const KernelInfo& kernel : module.kernels) {
      options.kernel = kernel.name;
      output << "// kernel " << kernel.name << "\n";
      output << code_of(program, options, observer);
    }
  }
}

}  // namespace heddle::compiler
