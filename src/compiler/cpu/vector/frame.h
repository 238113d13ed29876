// The per-chunk memory of vector code.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Alignment.h>
#include "compiler/ir/kernel.h"

namespace heddle::compiler::cpu {

/// A `ptr ()` function that stands for the address of the chunk's frame, until schedule_chunks resolves it.
inline constexpr llvm::StringLiteral kFrame = "heddle.frame";

/// Allocates space in a chunk's frame: the part of the scratch memory that holds its threads' private arrays, and the
/// values that it saves when it is suspended. The frame's size and alignment are kept in an attribute of the function.
class Frame {
 public:
  explicit Frame(llvm::Function& function) : function_(function) {
    const auto numbers = read_numbers(function, kAttribute);
    if (numbers.size() != 2) return;
    end_ = numbers[0];
    alignment_ = llvm::Align(llvm::PowerOf2Ceil(std::max<uint64_t>(numbers[1], 1)));
  }

  /// Returns the offset of the new bytes.
  uint64_t reserve(uint64_t bytes, llvm::Align alignment) {
    alignment_ = std::max(alignment_, alignment);
    const uint64_t offset = alignTo(end_, alignment);
    end_ = offset + bytes;
    write_numbers(function_, kAttribute, {end_, alignment_.value()});
    return offset;
  }

  uint64_t bytes() const { return alignTo(end_, alignment_); }

 private:
  static constexpr llvm::StringLiteral kAttribute = "heddle-frame";

  llvm::Function& function_;
  uint64_t end_ = 0;
  llvm::Align alignment_{64};
};

}  // namespace heddle::compiler::cpu
