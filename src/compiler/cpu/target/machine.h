// What the compiler knows about x86-64.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <memory>

#include "abi/compile_request.h"

namespace llvm {
class TargetMachine;
}

namespace heddle::compiler::cpu {

class Machine {
 public:
  /// Machines are costly to make, so each is made once.
  static const Machine& get(CpuIsa isa);

  llvm::TargetMachine& target() const { return *target_; }

  /// 32-bit lanes in a vector register.
  unsigned lanes() const { return lanes_; }
  unsigned registers() const { return has_mask_registers() ? 32 : 16; }
  bool has_fma() const { return has_fma_; }
  bool has_mask_registers() const { return lanes_ == 16; }
  bool has_masked_access(unsigned element_bytes) const {
    return has_mask_registers() || (lanes_ == 8 && element_bytes >= 4);
  }
  bool has_gather() const { return lanes_ >= 8; }
  bool has_scatter() const { return has_mask_registers(); }
  bool has_permute() const { return lanes_ >= 8; }

  /// The first CPUs with AVX-512 run all code about a third slower for a while after they use a 512-bit register.
  bool slows_for_full_registers() const { return slows_for_full_registers_; }
  Machine with_half_registers() const;
  /// With the registers that limit_vectors gave the function.
  Machine for_function(const llvm::Function& function) const;
  /// Keeps LLVM to registers of lanes().
  void limit_vectors(llvm::Function& function) const;

  /// `values[indices % lanes()]`, on one register of i32.
  llvm::Value* permute(llvm::IRBuilderBase& builder, llvm::Value* values, llvm::Value* indices) const;

  /// Roughly 1 / sqrt(x) for a vector of floats, whose length is a power of two from 4. Each lane gets the same bits
  /// at every length.
  llvm::Value* estimate_rsqrt(llvm::IRBuilderBase& builder, llvm::Value* x) const;
  unsigned rsqrt_estimate_bits() const { return has_avx512_ ? 14 : 11; }

  /// Sets LLVM's process-wide options for this machine and module. Each run of lld resets them.
  void configure_code_generator(llvm::Module& module) const;

  /// Makes `module`, which clang built for a GPU, a module for this machine.
  void adopt(llvm::Module& module) const;

 private:
  explicit Machine(CpuIsa isa);

  llvm::TargetMachine* target_;
  unsigned lanes_;
  bool has_avx512_;
  bool has_fma_;
  bool slows_for_full_registers_;
};

}  // namespace heddle::compiler::cpu
