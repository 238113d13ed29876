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
  /// Machines are costly to make, so each is made once.
  static const Machine& get(CpuIsa isa);

  llvm::TargetMachine& target() const { return *target_; }

  const InstructionSet& isa() const { return isa_; }
  const Tuning& tuning() const { return tuning_; }

  /// The width: 32-bit lanes in the vector registers that the code uses. At first these are the widest.
  unsigned lanes() const { return lanes_; }
  bool uses_full_registers() const { return lanes_ == isa_.max_lanes; }
  /// The same CPU at half the width. Only one whose widest registers have 16 lanes allows it.
  Machine with_half_registers() const;
  /// At the width that limit_vectors gave the function.
  Machine for_function(const llvm::Function& function) const;
  /// Keeps LLVM to registers of lanes().
  void limit_vectors(llvm::Function& function) const;

  /// `values[indices % lanes()]`, on one register of i32.
  llvm::Value* permute(llvm::IRBuilderBase& builder, llvm::Value* values, llvm::Value* indices) const;

  /// Roughly 1 / sqrt(x) for a vector of floats, whose length is a power of two from 4. Each lane gets the same bits
  /// at every length.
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
