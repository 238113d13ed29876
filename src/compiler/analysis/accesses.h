// Which shared and global memory each instruction may read or write.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

namespace heddle::compiler {

/// One access that an instruction may make to memory that other threads can reach.
struct MemoryAccess {
  enum Kind : uint8_t {
    read,
    write,
    /// An atomic update whose result is unused. Such updates commute if they have the same operation.
    blind_update,
  };

  bool is_shared = false;  // Otherwise it is to global memory.
  Kind kind = read;
  bool is_volatile = false;
  bool is_atomic = false;
  llvm::AtomicRMWInst::BinOp operation = llvm::AtomicRMWInst::BAD_BINOP;
  /// The variable or pointer from which the address was computed. Null stands for any global memory, or for any shared
  /// variable whose address escapes.
  const llvm::Value* object = nullptr;
  /// Null if the access may be anywhere in `object`.
  const llvm::Value* address = nullptr;
  uint64_t bytes = 0;

  MemoryAccess anywhere() const { return {is_shared, kind, is_volatile, is_atomic, operation, object}; }
  bool operator==(const MemoryAccess&) const = default;
};

/// A conservative analysis of what each instruction of a module may access. A pointer that cannot be traced, because it
/// went through memory, an integer or a call, may point to any shared variable whose address escapes in such a way.
class MemoryAccesses {
 public:
  explicit MemoryAccesses(llvm::Module& module);

  /// The instruction's accesses. A call has those of all the functions that it reaches.
  llvm::SmallVector<MemoryAccess, 2> of(const llvm::Instruction& instruction) const;

  /// Whether the two accesses may be to the same object. Different pointers to global memory may alias.
  bool may_alias(const MemoryAccess& a, const MemoryAccess& b) const;

  /// Maps all `extern __shared__` arrays to one of them, since they start at the same byte. Other objects map to
  /// themselves.
  const llvm::Value* canonical(const llvm::Value* object) const;

 private:
  void add(MemoryAccess access, llvm::SmallVectorImpl<MemoryAccess>& found) const;
  const llvm::Value* pointer_name(const llvm::Value* pointer) const;

  const llvm::Value* dynamic_shared_ = nullptr;
  llvm::SmallPtrSet<const llvm::Value*, 4> escaped_;
  llvm::DenseMap<const llvm::Function*, llvm::SmallVector<MemoryAccess, 2>> summaries_;
  /// For the pointers inside a struct argument of the kernel: the first load of each, by struct and offset. It stands
  /// for all loads of that pointer.
  mutable llvm::DenseMap<std::pair<const llvm::Value*, int64_t>, const llvm::Value*> members_;
};

}  // namespace heddle::compiler
