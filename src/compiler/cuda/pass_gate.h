// Keeps the time for PTX generation linear on very long kernels.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>

namespace heddle::compiler::cuda {

/// While this object lives, the code generator skips the optional passes that would take quadratic time on the module.
/// Little is lost, since the driver optimises the PTX again.
class PassGate final : public llvm::OptPassGate {
 public:
  explicit PassGate(llvm::Module& module);
  PassGate(const PassGate&) = delete;
  ~PassGate() override { context_.setOptPassGate(previous_); }

  bool isEnabled() const override { return !skipped_.empty(); }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef) const override { return !is_contained(skipped_, pass); }

 private:
  llvm::LLVMContext& context_;
  llvm::OptPassGate& previous_;
  llvm::SmallVector<llvm::StringRef> skipped_;
};

}  // namespace heddle::compiler::cuda
