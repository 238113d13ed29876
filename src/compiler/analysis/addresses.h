// Proves that the accesses of different lanes do not overlap, by writing each address as a linear function of thread
// ids.
#pragma once

#include <llvm/IR/Module.h>

#include <array>
#include <vector>

#include "abi/compile_request.h"
#include "compiler/analysis/accesses.h"

namespace heddle::compiler {

/// An integer or an address modulo 2^32, as the sum of the terms below. Addresses that differ in their low 32 bits are
/// different, so no proof depends on whether an index overflows.
struct Affine {
  uint32_t constant = 0;
  std::array<uint32_t, 4> ids{};  // The factors of threadIdx.x, y and z, and of the lane's id.
  llvm::SmallVector<std::pair<const llvm::Value*, uint32_t>, 2> symbols;  // Block-invariant values, and their factors.
  uint32_t unknown = 0;  // Plus an unknown multiple of this number's lowest set bit.
  uint32_t rows = 0;     // Plus an unknown multiple of `rows * blockDim.x`.
};

/// Proves that two different lanes of a warp cannot touch the same byte.
///
/// Take `slots[k * 256 + threadIdx.x]`, of ints, with any `k`. The address is slots + 4x + some multiple of 1024. Two
/// lanes' addresses then differ by 4 dx modulo 1024, where dx lies in ±1..31, and that is never within 4 bytes of 0.
class LaneAddresses {
 public:
  LaneAddresses(const MemoryAccesses& accesses, const llvm::Module& module, const CompileOptions& options);

  /// Whether access `a` in one lane may overlap access `b` in another lane of the same warp.
  bool may_meet(const MemoryAccess& a, const MemoryAccess& b);

 private:
  using Distance = std::array<uint32_t, 4>;

  Affine affine(const llvm::Value* value, unsigned depth = 0);
  Affine derive(const llvm::Value& value, unsigned depth);
  Affine derive_position(const llvm::Value& call, llvm::StringRef name) const;
  Affine derive_address(const llvm::Value& address, unsigned depth);
  Affine derive_choice(const llvm::Instruction& choice, unsigned depth);
  const std::vector<Distance>& distances();

  const MemoryAccesses& accesses_;
  const llvm::DataLayout& layout_;
  unsigned warp_size_;
  std::array<uint32_t, 3> shape_;  // The block's shape, or zeros if it is unknown.
  bool is_one_row_;                // Even if the shape is unknown, a warp's lanes differ only in threadIdx.x.
  llvm::DenseMap<const llvm::Value*, Affine> known_;
  std::vector<Distance> distances_;  // Every possible difference between the ids of two lanes of a warp.
};

}  // namespace heddle::compiler
