#include "compiler/check/instrument.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "abi/check.h"
#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/progress.h"
#include "compiler/check/origins.h"
#include "compiler/check/patterns.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/transforms/atomics.h"
#include "compiler/transforms/inlining.h"
#include "compiler/transforms/order_lanes.h"
#include "support/encoding.h"

namespace heddle::compiler {
using namespace llvm;
using namespace patterns;
using check::Action;
using check::Site;
using check::Space;
namespace {

/// Tags accesses as `unchecked`, or as `copied` (part of a memcpy). The tags are access-group metadata, which inlining
/// keeps, and which SROA passes on to the loads and stores that it makes of a copy.
struct Marks {
  explicit Marks(Module& module)
      : unchecked(MDNode::getDistinct(module.getContext(), {})), copied(MDNode::getDistinct(module.getContext(), {})) {
    for (MemTransferInst* copy : instructions_of<MemTransferInst>(module)) copy->setMetadata(kKind, copied);
    // Textures and surfaces clamp their own coordinates, and matrix products use the back end's memory, so their
    // accesses need no check.
    for (Function& function : module) {
      const StringRef name = function.getName();
      if (function.isDeclaration() || !(name.starts_with("__heddle_texture") || name.starts_with("__heddle_surface") ||
                                        name.starts_with("__heddle_matrix")))
        continue;
      for (Function* reached : callees_first(function)) {
        for (Instruction& instruction : instructions(*reached)) {
          if (instruction.mayReadOrWriteMemory() && (!isa<CallInst>(instruction) || isa<MemIntrinsic>(instruction)))
            instruction.setMetadata(kKind, unchecked);
        }
      }
    }
  }

  static constexpr unsigned kKind = LLVMContext::MD_access_group;
  MDNode* unchecked;
  MDNode* copied;
};

class Instrumenter {
 public:
  Instrumenter(Function& function, bool is_full, const Marks& marks, check::KernelNotes& notes)
      : function_(function), is_full_(is_full), marks_(marks), notes_(notes), builder_(function.getContext()) {}

  void run() {
    const std::vector<Instruction*> original = instructions_of(function_);
    survey(original);
    for (BasicBlock& block : function_) join_members(block);
    builder_.SetInsertPoint(function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    thread_ = build_thread_index();
    for (Instruction* instruction : original) {
      builder_.SetInsertPoint(instruction);
      if (is_full_) add_ordering(*instruction);
      if (instruction->getMetadata(Marks::kKind) != marks_.unchecked) add_accesses(*instruction);
      instruction->setMetadata(Marks::kKind, nullptr);
    }
  }

 private:
  /// Runs all the analyses that need the function as it is before instrumentation.
  void survey(const std::vector<Instruction*>& original) {
    const DominatorTree dominators(function_);
    const PostDominatorTree followers(function_);
    for (Instruction* instruction : original) {
      if (const auto* load = dyn_cast<LoadInst>(instruction)) {
        if (precedes_atomic(*load, dominators)) peeks_.insert(load);
        if (is_passed_on(*load)) passed_on_.insert(load);
      }
      if (is_full_ && is_barrier(callee_name(*instruction)))
        rejoins_[instruction] = find_rejoins(*cast<CallInst>(instruction), dominators, followers);
      for (Value* operand : instruction->operands()) {
        if (instruction->mayReadOrWriteMemory() && operand->getType()->isPointerTy() && !origins_.contains(operand))
          origins_[operand] = find_origin(operand);
      }
    }
  }

  /// SROA splits a struct's copy into an access for each member. This groups adjacent ones again, so that one check at
  /// the first covers them all.
  void join_members(BasicBlock& block) {
    Instruction* first = nullptr;
    for (Instruction& access : block) {
      if (!access.mayReadOrWriteMemory()) continue;
      if (!isa<LoadInst, StoreInst>(access) || access.isVolatile() ||
          access.getMetadata(Marks::kKind) != marks_.copied) {
        first = nullptr;
        continue;
      }
      const uint64_t bytes = function_.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
      if (first != nullptr && continues(*first, spans_[first], access) &&
          passed_on_.contains(first) == passed_on_.contains(&access)) {
        spans_[first] += bytes;
        spans_[&access] = 0;
      } else {
        spans_[first = &access] = bytes;
      }
    }
  }

  bool is_passed_on(const LoadInst& load) const {
    const auto only_moves = [](const User* user) { return isa<StoreInst, PHINode>(user); };
    return (load.getMetadata(Marks::kKind) == marks_.copied && all_of(load.users(), only_moves)) ||
           is_written_back(load);
  }

  Value* build_thread_index() {
    const auto position = [&](StringRef name, unsigned axis) {
      return builder_.CreateCall(function_.getParent()->getOrInsertFunction(along(name, axis), builder_.getInt32Ty()));
    };
    Value* index = position(kThreadId, 2);
    for (const unsigned axis : {1, 0}) {
      index = builder_.CreateMul(index, position(kBlockSize, axis));
      index = builder_.CreateAdd(index, position(kThreadId, axis));
    }
    return index;
  }

  void add_ordering(Instruction& instruction) {
    const StringRef name = callee_name(instruction);
    if (releases(instruction)) call_checker({.action = Action::release}, instruction);
    if (isa<FenceInst>(instruction)) call_checker({.action = Action::fence}, instruction);
    if (is_barrier(name)) {
      const uint32_t barrier = notes_.sites.size();
      call_checker({.action = Action::arrive}, instruction);
      builder_.SetInsertPoint(instruction.getNextNode());
      call_checker({.action = Action::resume}, instruction);
      for (Instruction* rejoin : rejoins_.lookup(&instruction)) {
        builder_.SetInsertPoint(rejoin);
        call_checker({.action = Action::rejoin, .barrier = barrier}, instruction);
      }
    } else if (is_warp_operation(name)) {
      builder_.SetInsertPoint(instruction.getNextNode());
      const auto* mask = dyn_cast<Constant>(instruction.getOperand(0));
      const bool names_all = mask != nullptr && (mask->isNullValue() || mask->isAllOnesValue());
      call_checker({.action = Action::warp}, instruction, nullptr, nullptr,
                   names_all ? nullptr : instruction.getOperand(0));
    }
    builder_.SetInsertPoint(&instruction);
  }

  void add_accesses(Instruction& instruction) {
    const bool synchronizes = instruction.isAtomic() || instruction.isVolatile();
    Site site{.synchronizes = synchronizes, .acquires = synchronizes && !instruction.use_empty()};
    const auto add = [&](Action action, unsigned operand, Type* type, Align alignment) {
      site.action = action;
      site.alignment = alignment.value();
      add_access(site, instruction.getOperandUse(operand),
                 builder_.getInt64(function_.getDataLayout().getTypeStoreSize(type)));
    };
    if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
      site.synchronizes |= peeks_.contains(load);
      site.may_be_unset = passed_on_.contains(load);
      add(Action::read, 0, load->getType(), load->getAlign());
    } else if (const auto* store = dyn_cast<StoreInst>(&instruction)) {
      add(Action::write, 1, store->getValueOperand()->getType(), store->getAlign());
    } else if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
      const bool exchanges = update->getOperation() == AtomicRMWInst::Xchg;
      site.may_be_unset = exchanges && update->use_empty();
      add(Action::update, 0, update->getType(), update->getAlign());
    } else if (const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
      add(Action::update, 0, swap->getNewValOperand()->getType(), swap->getAlign());
    } else if (auto* transfer = dyn_cast<MemIntrinsic>(&instruction)) {
      Value* length = builder_.CreateZExt(transfer->getLength(), builder_.getInt64Ty());
      if (auto* copy = dyn_cast<MemTransferInst>(transfer)) {
        site.alignment = copy->getSourceAlign().valueOrOne().value();
        site.may_be_unset = may_be_padding(*copy);
        add_access(site, copy->getRawSourceUse(), length);
      }
      site.action = Action::write;
      site.alignment = transfer->getDestAlign().valueOrOne().value();
      add_access(site, transfer->getRawDestUse(), length);
    }
  }

  void add_access(Site site, Use& pointer, Value* length) {
    auto& access = *cast<Instruction>(pointer.getUser());
    const Origin& origin = origins_.at(pointer.get());
    const auto* fixed = dyn_cast<ConstantInt>(length);
    if (fixed != nullptr && fixed->isZero()) return;
    site.bytes = fixed != nullptr && fixed->getValue().isIntN(32) ? fixed->getZExtValue() : 0;
    site.bytes = spans_.contains(&access) ? spans_[&access] : site.bytes;
    const bool is_covered = spans_.contains(&access) && site.bytes == 0;
    site.space = origin.space;
    site.object = origin.name;
    site.object_bytes = origin.bytes;
    if (site.space == Space::local || site.space == Space::constant) {
      if (!is_covered) test_offset(site, pointer, origin, length);
      return;
    }

    Value* base = builder_.CreateAddrSpaceCast(origin.base, builder_.getPtrTy());
    Value* address = builder_.CreateAddrSpaceCast(pointer, builder_.getPtrTy());
    if (is_full_ && site.space == Space::unknown) {
      Value* number = builder_.CreatePtrToInt(base, builder_.getInt64Ty());
      Value* is_in_arena = builder_.CreateICmpULT(builder_.CreateSub(number, builder_.getInt64(check::kArenaAddress)),
                                                  builder_.getInt64(check::kArenaBytes));
      Value* shift = builder_.CreateSelect(is_in_arena, builder_.getInt64(check::kArenaBytes), builder_.getInt64(0));
      base = builder_.CreatePtrAdd(base, shift);
      address = builder_.CreatePtrAdd(address, shift);
      pointer.set(builder_.CreateAddrSpaceCast(address, pointer->getType()));
    }
    if (is_covered) return;
    Value* value = site.bytes == 0 ? length : stored_bits(access, site.bytes);
    site.has_value = site.bytes != 0 && value != nullptr;
    CallInst* call = call_checker(site, access, base, address, value);
    if (is_full_ || site.bytes == 0) return;
    set(*call, kAccessBytes, site.bytes);
    set(*call, kAccessAlignment, site.alignment);
    set(*call, kObjectBytes, site.space == Space::shared ? site.object_bytes : 0);
  }

  /// The value that a store writes, or null. With it, the checker can tell threads that all set a flag to the same
  /// value from threads that disagree.
  Value* stored_bits(Instruction& access, uint64_t bytes) {
    auto* store = dyn_cast<StoreInst>(&access);
    if (!is_full_ || store == nullptr || store->isAtomic()) return nullptr;
    Type* type = store->getValueOperand()->getType();
    const uint64_t bits = function_.getDataLayout().getTypeSizeInBits(type);
    if (!type->isSingleValueType() || type->isVectorTy() || bits != 8 * bytes || !is_contained({8, 16, 32, 64}, bits))
      return nullptr;
    Value* number = builder_.CreateBitOrPointerCast(store->getValueOperand(), builder_.getIntNTy(bits));
    return builder_.CreateZExt(number, builder_.getInt64Ty());
  }

  /// Emits the bounds test for a local or a constant. It computes the offset in integers where it can, so that the
  /// variable does not escape and may still end up in registers.
  void test_offset(const Site& site, Use& pointer, const Origin& origin, Value* length) {
    auto& access = *cast<Instruction>(pointer.getUser());
    const DataLayout& layout = function_.getDataLayout();
    Value* offset = builder_.getInt64(0);
    Value* rest = pointer->stripPointerCasts();
    for (; isa<GEPOperator>(rest); rest = cast<GEPOperator>(rest)->getPointerOperand()->stripPointerCasts()) {
      offset = builder_.CreateAdd(offset, emitGEPOffset(&builder_, layout, cast<User>(rest), /*NoAssumptions=*/true));
    }
    if (rest != origin.base) {
      Value* start = builder_.CreateAddrSpaceCast(origin.base, rest->getType());
      offset = builder_.CreateAdd(offset, builder_.CreatePtrDiff(builder_.getInt8Ty(), rest, start));
    }
    Value* room =
        site.bytes != 0
            ? builder_.getInt64(origin.bytes + 1 - std::min<uint64_t>(site.bytes, origin.bytes + 1))
            : builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, builder_.getInt64(origin.bytes + 1), length);
    Value* is_bad = builder_.CreateICmpUGE(offset, room);
    if (Align(site.alignment) <= origin.base->getPointerAlignment(layout))
      is_bad = builder_.CreateOr(is_bad, builder_.CreateIsNotNull(builder_.CreateAnd(offset, site.alignment - 1)));
    if (const auto* known = dyn_cast<Constant>(is_bad); known != nullptr && known->isNullValue()) return;
    MDNode* weights = MDBuilder(function_.getContext()).createUnlikelyBranchWeights();
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(is_bad, &access, false, weights));
    call_checker(site, access, nullptr, nullptr, offset);
    builder_.SetInsertPoint(&access);
  }

  CallInst* call_checker(Site site, const Instruction& place, Value* base = nullptr, Value* address = nullptr,
                         Value* value = nullptr) {
    Value* null = ConstantPointerNull::get(builder_.getPtrTy());
    Value* arguments[] = {builder_.getInt32(notes_.sites.size()), thread_, base != nullptr ? base : null,
                          address != nullptr ? address : null, value != nullptr ? value : builder_.getInt64(0)};
    CallInst* call = builder_.CreateCall(
        declare_hook(*function_.getParent(), kCheckThread, builder_.getVoidTy(), arguments), arguments);
    call->setDebugLoc(place.getDebugLoc());
    call->addFnAttr(Attribute::NoMerge);
    call->addParamAttr(2, Attribute::ReadNone);
    call->setMemoryEffects(site.has_value ? MemoryEffects::inaccessibleOrArgMemOnly()
                                          : MemoryEffects::inaccessibleMemOnly());
    if (value != nullptr) set(*call, kValueBytes, site.has_value ? site.bytes : sizeof(uint64_t));
    site.frames = frames_of(place);
    notes_.sites.push_back(std::move(site));
    return call;
  }

  static void set(CallInst& call, StringRef name, uint64_t value) {
    call.addFnAttr(Attribute::get(call.getContext(), name, std::to_string(value)));
  }

  Function& function_;
  const bool is_full_;
  const Marks& marks_;
  check::KernelNotes& notes_;
  IRBuilder<> builder_;
  Value* thread_ = nullptr;
  DenseSet<const LoadInst*> peeks_;
  DenseSet<const Instruction*> passed_on_;
  // For the accesses that join_members grouped: the bytes to check, or 0 if an earlier check covers this access.
  DenseMap<const Instruction*, uint64_t> spans_;
  DenseMap<const Instruction*, SmallVector<Instruction*>> rejoins_;
  DenseMap<const Value*, Origin> origins_;
};

}  // namespace

Function* declare_hook(Module& module, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  SmallVector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  auto* hook = cast<Function>(module.getOrInsertFunction(name, FunctionType::get(result, types, false)).getCallee());
  hook->setLinkage(GlobalValue::ExternalWeakLinkage);
  for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NonLazyBind}) hook->addFnAttr(kind);
  return hook;
}

std::string instrument(Function& kernel, const CompileOptions& options, LlvmPasses& passes) {
  Module& module = *kernel.getParent();
  // A kernel that was built for a debugger is checked like any other.
  if (kernel.hasOptNone()) stripNonLineTableDebugInfo(module);
  for (Function& function : module) {
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::NoInline);
    // Without this attribute LLVM would speculate loads that the source does not make.
    function.addFnAttr(Attribute::SanitizeThread);
  }
  const Marks marks(module);
  inline_into_kernel(kernel, passes);
  lower_atomics(module);

  order_lanes(kernel, options);
  passes.run(module, "function(early-cse,simplifycfg)");
  check::KernelNotes notes{.may_wait = Progress(module).may_wait_for_another_block()};
  for (Function* function : callees_first(kernel)) {
    function->removeFnAttr(Attribute::Memory);
    function->removeFnAttr(Attribute::SanitizeThread);
    Instrumenter(*function, options.cpu.checking == Checking::full, marks, notes).run();
  }
  for (const char* service : {"malloc", "free"}) {
    Function* function = module.getFunction(std::string("heddle_cpu_") + service);
    if (function == nullptr) continue;
    function->setName(std::string("heddle_check_") + service);
    function->setLinkage(GlobalValue::ExternalWeakLinkage);
  }
  return encode(notes);
}

}  // namespace heddle::compiler
