// A wrapper round LLVM's pass manager.
#pragma once

#include <memory>
#include <string>

namespace llvm {
class Function;
class Module;
class TargetMachine;
}  // namespace llvm

namespace heddle::compiler {

/// Runs LLVM's own passes, named as for `opt -passes=`.
class LlvmPasses {
 public:
  /// Without a machine, the passes know nothing of the target.
  explicit LlvmPasses(llvm::TargetMachine* machine = nullptr);
  ~LlvmPasses();

  void run(llvm::Module& module, const std::string& pipeline);
  void run(llvm::Function& function, const std::string& pipeline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace heddle::compiler
