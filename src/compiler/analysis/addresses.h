#pragma once

#include <llvm/IR/Module.h>

#include <array>
#include <vector>

#include "abi/compile_request.h"
#include "compiler/analysis/accesses.h"

namespace heddle::compiler {

/// An integer or an address, modulo 2^32, as a sum of terms. Addresses that differ in those bits differ altogether, so
/// no proof has to ask whether an index overflows.
struct Affine {
  uint32_t constant = 0;
  std::array<uint32_t, 4> ids{};  // The factors of threadIdx.x, y and z, and of the lane's id.
  llvm::SmallVector<std::pair<const llvm::Value*, uint32_t>, 2> symbols;  // Block-invariant values, and their factors.
  uint32_t unknown = 0;  // Some multiple of this number's lowest set bit.
  uint32_t rows = 0;     // Some multiple of this number times blockDim.x.
};

/// Proves that two different lanes of a warp cannot touch the same byte.
///
/// Take `slots[k * 256 + threadIdx.x]`, of ints, with any `k`. The address is slots + 4x + some multiple of 1024. Two
/// lanes' addresses then differ by 4 dx modulo 1024, where dx lies in ±1..31, and that is never within 4 bytes of 0.
class LaneAddresses {
 public:
  LaneAddresses(const MemoryAccesses& accesses, const llvm::Module& module, const CompileOptions& options);

  /// Whether one lane's `a` and another lane's `b` may overlap.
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
  std::array<uint32_t, 3> shape_;  // Zeros if it is unknown.
  bool is_one_row_;                // With any shape, a warp's lanes differ only in threadIdx.x.
  llvm::DenseMap<const llvm::Value*, Affine> known_;
  std::vector<Distance> distances_;  // How the ids of two lanes of a warp can differ.
};

}  // namespace heddle::compiler
