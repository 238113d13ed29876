// What the compiler knows about x86-64.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <memory>

#include "abi/compile_request.h"
#include "compiler/cpu/target/instruction_set.h"
#include "compiler/cpu/target/tuning.h"

namespace llvm {
class TargetMachine;
}

namespace heddle::compiler::cpu {

/// A CPU to generate code for, in three independent parts: its instruction set, its tuning and a vector width.
class Machine {
 public:
  /// Machines are costly to make, so there is one for each `isa`, which lasts for the process.
  static const Machine& get(CpuIsa isa);

  llvm::TargetMachine& target() const { return *target_; }

  const InstructionSet& isa() const { return isa_; }
  const Tuning& tuning() const { return tuning_; }

  /// The number of 32-bit lanes in the vector registers that the code uses. By default those are the widest.
  unsigned lanes() const { return lanes_; }
  bool uses_full_registers() const { return lanes_ == isa_.max_lanes; }
  /// The same CPU, using registers of half the width. Only for a CPU whose widest registers have 16 lanes.
  Machine with_half_registers() const;
  /// The same CPU, with the register width that limit_vectors recorded on `function`.
  Machine for_function(const llvm::Function& function) const;
  /// Marks `function` so that LLVM uses no register with more than lanes() lanes.
  void limit_vectors(llvm::Function& function) const;

  /// `values[indices % lanes()]`, on one register of i32.
  llvm::Value* permute(llvm::IRBuilderBase& builder, llvm::Value* values, llvm::Value* indices) const;

  /// Estimates 1 / sqrt(x) for a vector of floats, whose length is a power of two and at least 4. A lane's result does
  /// not depend on the length.
  llvm::Value* estimate_rsqrt(llvm::IRBuilderBase& builder, llvm::Value* x) const;

  /// Sets LLVM's process-wide options for this machine and module. Each run of lld resets them.
  void configure_code_generator(llvm::Module& module) const;

  /// Makes `module`, which clang built for a GPU, a module for this machine.
  void adopt(llvm::Module& module) const;

 private:
  explicit Machine(CpuIsa isa);

  llvm::TargetMachine* target_;
  InstructionSet isa_;
  Tuning tuning_;
  unsigned lanes_;
};

}  // namespace heddle::compiler::cpu
