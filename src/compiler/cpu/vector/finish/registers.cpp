#include "compiler/cpu/vector/finish/registers.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

using Pieces = SmallVector<Value*, 4>;

/// Rewrites each instruction as one instruction for each piece. A user that is not split gets the pieces concatenated
/// again, and that code is dead if there is no such user.
class Splitter {
 public:
  Splitter(Function& function, const Machine& machine)
      : function_(function),
        builder_(function.getContext()),
        lanes_(machine.lanes()),
        widens_masks_(!machine.isa().has_mask_registers) {}

  void run() {
    std::vector<Instruction*> instructions;
    const ReversePostOrderTraversal<Function*> forward(&function_);
    for (BasicBlock* block : forward) append_range(instructions, make_pointer_range(*block));
    for (Instruction* instruction : instructions) {
      builder_.SetInsertPoint(instruction);
      split(*instruction);
    }
    for (PHINode* phi : phis_) {
      for (auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
        for (auto [own, incoming] : zip_equal(pieces(phi), pieces(value)))
          cast<PHINode>(own)->addIncoming(incoming, block);
      }
    }
    for (Instruction* whole : rewritten_) rejoin(*whole);
  }

 private:
  /// The number of registers in a vector type. 0 for a scalar, or for a vector that is not a whole number of registers.
  unsigned piece_count(const Type* type) const {
    const auto* vector = dyn_cast<FixedVectorType>(type);
    return vector != nullptr && vector->getNumElements() % lanes_ == 0 ? vector->getNumElements() / lanes_ : 0;
  }

  bool is_widened(const Type* type) const { return widens_masks_ && type->isVectorTy() && type->isIntOrIntVectorTy(1); }
  Type* piece_type(Type* type) const {
    return type->isVectorTy() ? FixedVectorType::get(type->getScalarType(), lanes_) : type;
  }
  Type* held_type(Type* type) {
    return is_widened(type) ? FixedVectorType::get(builder_.getInt32Ty(), lanes_) : piece_type(type);
  }
  Value* hold(Value* piece) { return builder_.CreateSExt(piece, held_type(piece->getType())); }

  /// The value's pieces in their held form, in which a mask may have been widened to i32.
  Pieces pieces(Value* value) {
    if (const auto known = pieces_.find(value); known != pieces_.end()) return known->second;
    const IRBuilderBase::InsertPointGuard guard(builder_);
    if (auto* instruction = dyn_cast<Instruction>(value)) {
      builder_.SetInsertPoint(*instruction->getInsertionPointAfterDef());
    } else {
      builder_.SetInsertPoint(function_.getEntryBlock().getFirstInsertionPt());
    }
    const Pieces cut = map_to_vector<4>(seq(piece_count(value->getType())), [&](unsigned index) {
      return hold(builder_.CreateShuffleVector(value, createSequentialMask(index * lanes_, lanes_, 0)));
    });
    return pieces_[value] = cut;
  }

  /// One piece, with the value's original element type. A scalar is its own piece.
  Value* piece(Value* value, unsigned index) {
    if (!value->getType()->isVectorTy()) return value;
    Value* held = pieces(value)[index];
    return is_widened(value->getType()) ? builder_.CreateIsNeg(held) : held;
  }

  void define(Instruction& whole, unsigned count, function_ref<Value*(unsigned index)> make) {
    const Pieces made = map_to_vector<4>(seq(count), make);
    pieces_[&whole] = made;
    rewritten_.push_back(&whole);
  }

  void rejoin(Instruction& whole) {
    if (whole.use_empty()) return void(whole.eraseFromParent());
    builder_.SetInsertPoint(*whole.getInsertionPointAfterDef());
    const Pieces parts =
        map_to_vector<4>(seq(piece_count(whole.getType())), [&](unsigned index) { return piece(&whole, index); });
    replace(&whole, parts.size() == 1 ? parts.front() : concatenateVectors(builder_, parts));
  }

  void split(Instruction& instruction) {
    if (split_mask_test(instruction) || split_access(instruction)) return;
    const unsigned count = piece_count(instruction.getType());
    if (count == 0) return;
    if (auto* phi = dyn_cast<PHINode>(&instruction)) {
      phis_.push_back(phi);
      define(*phi, count, [&](unsigned) { return builder_.CreatePHI(held_type(phi->getType()), 2); });
    } else if (Value* scalar = getSplatValue(&instruction)) {
      Value* splat = builder_.CreateVectorSplat(
          lanes_, builder_.CreateSExt(scalar, held_type(instruction.getType())->getScalarType()));
      define(instruction, count, [&](unsigned) { return splat; });
    } else if (auto* shuffle = dyn_cast<ShuffleVectorInst>(&instruction)) {
      split_shuffle(*shuffle, count);
    } else if (isa<BitCastInst>(instruction) && instruction.getType()->isIntOrIntVectorTy(1)) {
      define(instruction, count, [&](unsigned index) {
        Value* all_bits = builder_.CreateBitCast(instruction.getOperand(0), builder_.getIntNTy(count * lanes_));
        Value* own = builder_.CreateTrunc(builder_.CreateLShr(all_bits, index * lanes_), builder_.getIntNTy(lanes_));
        return hold(builder_.CreateBitCast(own, piece_type(instruction.getType())));
      });
    } else if (is_widened(instruction.getType()) &&
               (instruction.isBitwiseLogicOp() || isa<SelectInst, FreezeInst>(instruction))) {
      define(instruction, count, [&](unsigned index) { return combine_held_masks(instruction, index); });
    } else if (is_by_element(instruction, count)) {
      define(instruction, count, [&](unsigned index) {
        return hold(repeat(instruction, [&](Value* operand) { return piece(operand, index); }));
      });
    }
  }

  bool is_by_element(const Instruction& instruction, unsigned count) const {
    const auto* call = dyn_cast<IntrinsicInst>(&instruction);
    const bool is_kind =
        call != nullptr
            ? isTriviallyVectorizable(call->getIntrinsicID()) || call->getIntrinsicID() == Intrinsic::masked_gather
            : isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, GetElementPtrInst>(
                  instruction);
    return is_kind && all_of(instruction.operands(), [&](const Value* operand) {
             return operand->getType()->isVectorTy() ? piece_count(operand->getType()) == count
                                                     : !isa<CastInst>(instruction);
           });
  }

  /// Copies the instruction for one piece, with the operands that `operand_for` gives.
  Instruction* repeat(Instruction& instruction, function_ref<Value*(Value*)> operand_for) {
    Type* type = piece_type(instruction.getType());
    if (auto* call = dyn_cast<CallInst>(&instruction)) {
      CallInst* own = builder_.CreateIntrinsic(type, call->getIntrinsicID(), map_to_vector(call->args(), operand_for));
      own->setAttributes(call->getAttributes().removeAttributesAtIndex(call->getContext(), AttributeList::ReturnIndex));
      own->copyIRFlags(call);
      return own;
    }
    Instruction* own = instruction.clone();
    own->mutateType(type);
    for (Use& operand : own->operands()) operand.set(operand_for(operand));
    return builder_.Insert(own);
  }

  Value* combine_held_masks(Instruction& instruction, unsigned index) {
    const auto held = [&](Value* mask) { return pieces(mask)[index]; };
    Value* a = nullptr;
    Value* b = nullptr;
    if (!isa<SelectInst>(instruction)) {
      Instruction* own = repeat(instruction, held);
      own->mutateType(held_type(instruction.getType()));
      return own;
    }
    // A logical and/or ignores poison in its second operand where the first decides. A bitwise one does not, hence the
    // freeze.
    if (match(&instruction, m_LogicalAnd(m_Value(a), m_Value(b))))
      return builder_.CreateAnd(held(a), builder_.CreateFreeze(held(b)));
    if (match(&instruction, m_LogicalOr(m_Value(a), m_Value(b))))
      return builder_.CreateOr(held(a), builder_.CreateFreeze(held(b)));
    return builder_.CreateSelect(piece(instruction.getOperand(0), index), held(instruction.getOperand(1)),
                                 held(instruction.getOperand(2)));
  }

  /// Splits an any-lane or all-lanes test. It combines the pieces first, so that only one needs converting to bits.
  bool split_mask_test(Instruction& instruction) {
    CmpPredicate predicate;
    Value* mask = nullptr;
    const APInt* bits = nullptr;
    if (!match(&instruction, m_ICmp(predicate, m_BitCast(m_Value(mask)), m_APInt(bits))) ||
        !ICmpInst::isEquality(predicate) || !mask->getType()->isIntOrIntVectorTy(1) ||
        piece_count(mask->getType()) < 2 || !(bits->isZero() || bits->isAllOnes())) {
      return false;
    }
    Value* merged = bits->isZero() ? builder_.CreateOr(pieces(mask)) : builder_.CreateAnd(pieces(mask));
    Value* own =
        builder_.CreateBitCast(widens_masks_ ? builder_.CreateIsNeg(merged) : merged, builder_.getIntNTy(lanes_));
    replace(&instruction, builder_.CreateICmp(predicate, own, builder_.getInt(bits->trunc(lanes_))));
    return true;
  }

  bool split_access(Instruction& access) {
    const auto* call = dyn_cast<IntrinsicInst>(&access);
    const Intrinsic::ID id = call != nullptr ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
    const bool is_store = isa<StoreInst>(access) || id == Intrinsic::masked_store || id == Intrinsic::masked_scatter;
    if (!is_store && !isa<LoadInst>(access) && id != Intrinsic::masked_load) return false;
    Type* type = is_store ? access.getOperand(0)->getType() : access.getType();
    const uint64_t piece_bits =
        piece_count(type) == 0 ? 0 : access.getDataLayout().getTypeSizeInBits(piece_type(type)).getFixedValue();
    if (piece_bits == 0 || piece_bits % 8 != 0) return false;
    define(access, piece_count(type), [&](unsigned index) -> Value* {
      const uint64_t offset = index * piece_bits / 8;
      Instruction* own = repeat(access, [&](Value* operand) {
        return operand->getType()->isPointerTy() ? builder_.CreatePtrAdd(operand, builder_.getInt64(offset))
                                                 : piece(operand, index);
      });
      if (call == nullptr) {
        setLoadStoreAlignment(own, commonAlignment(getLoadStoreAlignment(own), offset));
      } else if (id != Intrinsic::masked_scatter) {
        cast<CallInst>(own)->setAttributes({});  // A piece may be less aligned than the whole vector.
      }
      return is_store ? own : hold(own);
    });
    return true;
  }

  // Splits a shuffle only if each piece of the result reads at most two source pieces. LLVM does better with the
  // others.
  void split_shuffle(ShuffleVectorInst& shuffle, unsigned count) {
    const unsigned source_count = piece_count(shuffle.getOperand(0)->getType());
    if (source_count == 0) return;
    SmallVector<SmallSetVector<int, 4>> sources(count);
    for (auto [lane, pick] : enumerate(shuffle.getShuffleMask())) {
      if (pick >= 0) sources[lane / lanes_].insert(pick / int(lanes_));
    }
    if (any_of(sources, [](const auto& own) { return own.empty() || own.size() > 2; })) return;
    define(shuffle, count, [&](unsigned index) {
      const auto source = [&](int number) {
        return pieces(shuffle.getOperand(number / source_count))[number % source_count];
      };
      const int first = sources[index].front();
      const SmallVector<int> picks =
          map_to_vector(shuffle.getShuffleMask().slice(index * lanes_, lanes_), [&](int pick) -> int {
            return pick < 0 ? pick : pick % lanes_ + (pick / int(lanes_) == first ? 0 : lanes_);
          });
      if (sources[index].size() == 2)
        return builder_.CreateShuffleVector(source(first), source(sources[index].back()), picks);
      return ShuffleVectorInst::isIdentityMask(picks, lanes_) ? source(first)
                                                              : builder_.CreateShuffleVector(source(first), picks);
    });
  }

  Function& function_;
  IRBuilder<> builder_;
  unsigned lanes_;
  bool widens_masks_;
  DenseMap<Value*, Pieces> pieces_;
  std::vector<PHINode*> phis_;
  std::vector<Instruction*> rewritten_;
};

}  // namespace

void split_into_registers(Function& function, const Machine& machine) { Splitter(function, machine).run(); }

}  // namespace heddle::compiler::cpu
