#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

namespace heddle::compiler {

/// One thing that an instruction may do to memory that other threads can reach.
struct MemoryAccess {
  enum Kind : uint8_t {
    read,
    write,
    /// An atomic update whose result is unused. Those with the same operation may happen in any order.
    blind_update,
  };

  bool is_shared = false;  // Otherwise it is to global memory.
  Kind kind = read;
  bool is_volatile = false;
  bool is_atomic = false;
  llvm::AtomicRMWInst::BinOp operation = llvm::AtomicRMWInst::BAD_BINOP;
  /// The variable, or the pointer, from which the address was computed. Null stands for any global memory, or for any
  /// shared variable whose address has got out of sight.
  const llvm::Value* object = nullptr;
  /// Null if it may be anywhere in the object.
  const llvm::Value* address = nullptr;
  uint64_t bytes = 0;

  MemoryAccess anywhere() const { return {is_shared, kind, is_volatile, is_atomic, operation, object}; }
  bool operator==(const MemoryAccess&) const = default;
};

/// Says what each instruction of a module may touch, and errs towards too much. A pointer that went through memory, an
/// integer or a call may lead to any shared variable whose own address did.
class MemoryAccesses {
 public:
  explicit MemoryAccesses(llvm::Module& module);

  /// A call has all the accesses of the functions that it reaches.
  llvm::SmallVector<MemoryAccess, 2> of(const llvm::Instruction& instruction) const;

  /// Whether the two may be to the same object. Different pointers to global memory may be.
  bool may_alias(const MemoryAccess& a, const MemoryAccess& b) const;

  /// All `extern __shared__` arrays start at the same byte, and this gives one of them for all.
  const llvm::Value* canonical(const llvm::Value* object) const;

 private:
  void add(MemoryAccess access, llvm::SmallVectorImpl<MemoryAccess>& found) const;
  const llvm::Value* pointer_name(const llvm::Value* pointer) const;

  const llvm::Value* dynamic_shared_ = nullptr;
  llvm::SmallPtrSet<const llvm::Value*, 4> escaped_;
  llvm::DenseMap<const llvm::Function*, llvm::SmallVector<MemoryAccess, 2>> summaries_;
  /// The first load of each pointer in a struct that is an argument, by the struct and the offset.
  mutable llvm::DenseMap<std::pair<const llvm::Value*, int64_t>, const llvm::Value*> members_;
};

}  // namespace heddle::compiler
