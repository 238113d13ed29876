// Runs the passes of passes.def on one module.
#pragma once

#include <llvm/IR/Module.h>

#include <functional>
#include <memory>
#include <optional>

#include "abi/compile_request.h"
#include "compiler/cpu/target/machine.h"
#include "compiler/cuda/machine.h"
#include "compiler/ir/llvm_passes.h"
#include "compiler/passes.h"

namespace heddle::compiler {

/// Callbacks around each step of a compilation: a pass, or "emit".
struct Observer {
  std::function<void(llvm::StringRef step)> before;
  std::function<void(llvm::StringRef step, const llvm::Module& module)> after;
};

/// Runs passes on a module. The passes take all their input from the module, and record what the runtime must know in a
/// CompiledKernel.
class Compilation {
 public:
  Compilation(llvm::Module& module, Observer observer) : module_(module), observer_(std::move(observer)) {}

  void run(std::initializer_list<Pass> passes);

  enum class Output : uint8_t { loadable, text };
  /// Generates code from a module that has been through its pipeline. For a GPU, both kinds of output are PTX.
  CompiledKernel emit(Output output);

  llvm::Module& module() const { return module_; }
  /// Throws invalid_value if the module has no kernel.
  llvm::Function& kernel() const;
  CompileOptions options() const;
  Stage stage() const;

 private:
  void run_one(Pass pass);
  void for_each_function(llvm::function_ref<void(llvm::Function&)> transform);
  /// Runs LLVM's passes on the kernel, region by region if it is long (transforms/outlining.h).
  void optimize_vector_code(const char* pipeline);
  cpu::Machine machine() const;
  LlvmPasses& llvm();

  llvm::Module& module_;
  Observer observer_;
  CompiledKernel result_;
  std::optional<cuda::Machine> gpu_;
  std::optional<LlvmPasses> llvm_;
};

}  // namespace heddle::compiler
