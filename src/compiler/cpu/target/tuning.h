// The performance quirks of x86-64 CPU models.
#pragma once

#include "compiler/cpu/target/instruction_set.h"

namespace heddle::compiler::cpu {

/// What is slow on a CPU model. These flags only choose between ways to compute the same result, so a wrong one costs
/// only time.
struct Tuning {
  static Tuning of(const llvm::MCSubtargetInfo& cpu, const InstructionSet& isa);

  /// The first CPUs with AVX-512 run all code about a third slower for a while after they use a 512-bit register.
  bool slows_for_full_registers = false;
  /// AVX2's masked stores take dozens of cycles on AMD's CPUs.
  bool has_slow_masked_stores = false;
  /// A gather is no quicker than a load for each lane.
  bool has_slow_gathers = false;
  /// Skylake's cores decode a jump anew each time if it touches a 32-byte boundary, which can halve a tight loop's
  /// speed.
  bool has_slow_jumps_at_boundaries = false;
};

}  // namespace heddle::compiler::cpu
