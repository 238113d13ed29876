// The features of an x86-64 CPU that the vectoriser asks about.
#pragma once

namespace llvm {
class MCSubtargetInfo;
}

namespace heddle::compiler::cpu {

/// The vector instructions that a CPU has, whatever their speed. The features hold at every register width: AVX-512 has
/// masks for 256-bit registers too.
struct InstructionSet {
  static InstructionSet of(const llvm::MCSubtargetInfo& cpu);

  bool has_masked_access(unsigned element_bytes) const {
    return element_bytes >= 4 ? has_masked_words : has_masked_bytes;
  }

  unsigned max_lanes = 4;  // 32-bit lanes in the widest register.
  unsigned registers = 16;
  unsigned rsqrt_estimate_bits = 11;
  bool has_fma = false;
  bool has_mask_registers = false;
  bool has_masked_words = false;  // Masked loads and stores of 4-byte and 8-byte elements.
  bool has_masked_bytes = false;  // The same for 1-byte and 2-byte elements.
  bool has_gather = false;
  bool has_scatter = false;
  bool has_permute = false;  // A permute across a whole register, by indices that are known only at run time.
};

}  // namespace heddle::compiler::cpu
