#pragma once

#include <llvm/ADT/DenseSet.h>

#include "compiler/analysis/block_order.h"
#include "compiler/cpu/vector/analysis/shape.h"
#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Finds each value's shape, and where a chunk's lanes part and meet. The two depend on each other: a branch on a
/// value that is not uniform makes the phis vary where its sides join. Needs apply_layout and normalize_control_flow.
class Divergence {
 public:
  Divergence(llvm::Function& thread, const Layout& layout);

  const BlockOrder& order() const { return order_; }
  Shape shape(const llvm::Value* value) const;
  Derivation::Rule rule(const llvm::Instruction& instruction) const { return derivations_.at(&instruction).rule; }

  bool branches_apart(const llvm::BasicBlock* block) const { return divergent_branches_.contains(block); }
  /// Whether lanes that took different paths may arrive together.
  bool is_join(const llvm::BasicBlock* block) const { return joins_.contains(block); }

  /// Whether lanes may leave it at different times.
  bool is_divergent(const llvm::Loop* loop) const { return divergent_loops_.contains(loop); }

  /// The nearest block that all of `block`'s lanes have passed, together. Null for the entry.
  llvm::BasicBlock* common_origin(const llvm::BasicBlock* block) const;

  /// Whether `block` is reached by all the lanes of its common origin, or by none.
  bool keeps_origin_lanes(const llvm::BasicBlock* block) const;

 private:
  bool update(llvm::BasicBlock& block);
  Derivation derive(const llvm::Instruction& instruction) const;
  Shape derive_phi(const llvm::PHINode& phi) const;
  Shape derive_load(const llvm::LoadInst& load) const;
  const llvm::Loop* outermost_divergent_loop(const llvm::BasicBlock* inside, const llvm::BasicBlock* outside) const;
  void part(unsigned origin, const llvm::Loop* within, llvm::ArrayRef<llvm::BasicBlock*> sides);

  BlockOrder order_;
  Layout layout_;
  llvm::DenseMap<const llvm::Value*, Derivation> derivations_;
  llvm::DenseSet<const llvm::BasicBlock*> divergent_branches_;
  llvm::DenseSet<const llvm::BasicBlock*> joins_;
  llvm::DenseSet<const llvm::Loop*> divergent_loops_;
  /// For each block that lanes reach while apart, the latest place in the order at which they parted.
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> latest_parting_;
};

/// Whether its result depends on its operands alone, and it is harmless whatever they are.
/// Needs make_arithmetic_total.
bool is_pure(const llvm::Instruction& instruction);

}  // namespace heddle::compiler::cpu
