#include "compiler/cpu/target/instruction_set.h"

#include <llvm/MC/MCSubtargetInfo.h>

namespace heddle::compiler::cpu {

InstructionSet InstructionSet::of(const llvm::MCSubtargetInfo& cpu) {
  InstructionSet set{.has_fma = cpu.checkFeatures("+fma")};
  if (cpu.checkFeatures("+avx2")) {
    set.max_lanes = 8;
    set.has_masked_words = set.has_gather = set.has_permute = true;
  }
  if (cpu.checkFeatures("+avx512bw,+avx512dq,+avx512vl")) {
    set.max_lanes = 16;
    set.registers = 32;
    set.rsqrt_estimate_bits = 14;
    set.has_mask_registers = set.has_masked_bytes = set.has_scatter = true;
  }
  return set;
}

}  // namespace heddle::compiler::cpu
