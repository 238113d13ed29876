#include "compiler/cpu/target/tuning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/MC/MCSubtargetInfo.h>

namespace heddle::compiler::cpu {

Tuning Tuning::of(const llvm::MCSubtargetInfo& cpu, const InstructionSet& isa) {
  const bool is_before_avx512 = !isa.has_mask_registers;
  return {.slows_for_full_registers = !is_before_avx512 && !cpu.checkFeatures("+avx512vbmi"),
          .has_slow_masked_stores = is_before_avx512,
          .has_slow_gathers = is_before_avx512,
          .has_slow_jumps_at_boundaries =
              llvm::is_contained({"skylake", "skylake-avx512", "cascadelake", "cooperlake"}, cpu.getCPU())};
}

}  // namespace heddle::compiler::cpu
