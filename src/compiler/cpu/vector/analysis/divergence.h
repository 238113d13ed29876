// Divergence analysis: which values differ between a chunk's lanes, and where the lanes take different paths.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "compiler/analysis/block_order.h"
#include "compiler/cpu/vector/analysis/shape.h"
#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Finds each value's shape (shape.h), and where a chunk's lanes split and join. Each depends on the other, so the
/// analysis iterates to a fixed point:
///
///     A:  i = base + column         strided
///         if (in[i] > 0) goto B     The loaded value is varying, so this branch is divergent.
///         else goto C
///     B:  goto C                    Only some of A's lanes come here, so B needs a mask of its own.
///     C:  k = phi(1 from B, 2)      C is a join, so k is varying although 1 and 2 are uniform.
///                                   C's common origin is A, and it keeps A's lanes, so it reuses A's mask.
///
/// If the branch tested a kernel argument, C would not be a join and k would be uniform. Likewise a loop's counter is
/// uniform inside a divergent loop, but varying after it, since lanes leave in different iterations.
///
/// Needs apply_layout and normalize_control_flow.
class Divergence {
 public:
  Divergence(llvm::Function& thread, const Layout& layout);

  const BlockOrder& order() const { return order_; }
  Shape shape(const llvm::Value* value) const;
  Derivation::Rule rule(const llvm::Instruction& instruction) const { return derivations_.at(&instruction).rule; }

  /// Whether the branch that ends `block` is divergent.
  bool branches_apart(const llvm::BasicBlock* block) const { return divergent_branches_.contains(block); }
  /// Whether lanes that took different paths may arrive at `block` together.
  bool is_join(const llvm::BasicBlock* block) const { return joins_.contains(block); }

  /// Whether lanes may leave the loop in different iterations, or by different exits.
  bool is_divergent(const llvm::Loop* loop) const { return divergent_loops_.contains(loop); }

  /// The nearest block that all the lanes in `block` have passed through together: its immediate dominator, or the
  /// preheader of a divergent loop that they have left since. Null for the entry.
  llvm::BasicBlock* common_origin(const llvm::BasicBlock* block) const;

  /// Whether `block` is reached by all the lanes of its common origin, or by none.
  bool keeps_origin_lanes(const llvm::BasicBlock* block) const;

 private:
  bool update(llvm::BasicBlock& block);
  Derivation derive(const llvm::Instruction& instruction) const;
  Shape derive_phi(const llvm::PHINode& phi) const;
  Shape derive_load(const llvm::LoadInst& load) const;
  const llvm::Loop* outermost_divergent_loop(const llvm::BasicBlock* inside, const llvm::BasicBlock* outside) const;
  void find_frontiers();
  void find_joins(unsigned origin, const llvm::Loop* within, llvm::ArrayRef<llvm::BasicBlock*> sides);

  BlockOrder order_;
  Layout layout_;
  llvm::DenseMap<const llvm::Value*, Derivation> derivations_;
  /// Each block's dominance frontier.
  llvm::DenseMap<const llvm::BasicBlock*, llvm::SmallVector<const llvm::BasicBlock*, 2>> frontiers_;
  llvm::DenseSet<const llvm::BasicBlock*> divergent_branches_;
  llvm::DenseSet<const llvm::BasicBlock*> joins_;
  llvm::DenseSet<const llvm::Loop*> divergent_loops_;
  /// For each block that lanes may reach while they are split: the index, in the block order, of the latest such split.
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> latest_split_;
};

/// Whether the instruction may also run in inactive lanes: it depends on its operands alone, and cannot trap.
/// Needs make_arithmetic_total.
bool is_pure(const llvm::Instruction& instruction);

}  // namespace heddle::compiler::cpu
