// Generates PTX from a finished module.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string>

#include "abi/compile_request.h"

namespace llvm {
class TargetMachine;
}

namespace heddle::compiler::cuda {

/// LLVM's code generator for one NVIDIA architecture. LLVM takes some settings only from process-wide options, so this
/// object sets them, and restores them when it is destroyed, before any CPU kernel is compiled.
class Machine {
 public:
  /// Throws not_supported for an architecture or a warp size that NVIDIA's GPUs do not have.
  explicit Machine(const CompileOptions& options);
  Machine(const Machine&) = delete;
  ~Machine();

  llvm::TargetMachine& target() const { return *target_; }
  std::string emit_ptx(llvm::Module& module) const;

 private:
  std::unique_ptr<llvm::TargetMachine> target_;
};

}  // namespace heddle::compiler::cuda
