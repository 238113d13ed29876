#pragma once

namespace llvm {
class MCSubtargetInfo;
}

namespace heddle::compiler::cpu {

/// What a CPU can do, however slowly. It holds at every width: AVX-512 has its masks for 256-bit registers too.
struct InstructionSet {
  static InstructionSet of(const llvm::MCSubtargetInfo& cpu);

  bool has_masked_access(unsigned element_bytes) const {
    return element_bytes >= 4 ? has_masked_words : has_masked_bytes;
  }

  unsigned max_lanes = 4;  // Of 32 bits, in the widest register.
  unsigned registers = 16;
  unsigned rsqrt_estimate_bits = 11;
  bool has_fma = false;
  bool has_mask_registers = false;
  bool has_masked_words = false;  // Masked loads and stores of 4 and 8 bytes to a lane.
  bool has_masked_bytes = false;  // And of 1 and 2.
  bool has_gather = false;
  bool has_scatter = false;
  bool has_permute = false;  // Across a whole register, by indices that are known only at run time.
};

}  // namespace heddle::compiler::cpu
