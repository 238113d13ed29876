#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Alignment.h>

namespace heddle::compiler::cpu {

/// `ptr ()`: the address of the chunk's frame, until schedule_chunks resolves it.
inline constexpr llvm::StringLiteral kFrame = "heddle.frame";

/// A chunk's part of the scratch memory: its threads' private arrays, and what it saves when it is suspended.
class Frame {
 public:
  uint64_t reserve(uint64_t bytes, llvm::Align alignment) {
    alignment_ = std::max(alignment_, alignment);
    const uint64_t offset = alignTo(end_, alignment);
    end_ = offset + bytes;
    return offset;
  }

  uint64_t bytes() const { return alignTo(end_, alignment_); }

 private:
  uint64_t end_ = 0;
  llvm::Align alignment_{64};
};

}  // namespace heddle::compiler::cpu
