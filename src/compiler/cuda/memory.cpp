#include "compiler/cuda/memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "abi/cuda_kernel.h"
#include "compiler/ir/helpers.h"
#include "compiler/link/variables.h"
#include "compiler/transforms/alignment.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

constexpr unsigned kGlobalAddressSpace = 1;
constexpr unsigned kConstantAddressSpace = 4;

// Programs cast dynamic shared memory to any type, whatever they declared it as.
constexpr Align kDynamicAlignment = Align::Constant<16>();

// The driver reserves the first KiB of a block's shared memory, so a variable cannot rely on a larger alignment.
constexpr Align kSharedAlignment = Align::Constant<1024>();

struct ConstantToGlobal final : ValueMapTypeRemapper {
  Type* remapType(Type* type) override {
    const bool is_constant = type->isPointerTy() && type->getPointerAddressSpace() == kConstantAddressSpace;
    return is_constant ? PointerType::get(type->getContext(), kGlobalAddressSpace) : type;
  }
};

/// Marks loads of constants as invariant. Once a variable's address comes from the table, only this mark lets them use
/// the read-only cache.
void mark_constant_loads(Module& module) {
  for (LoadInst* load : instructions_of<LoadInst>(module)) {
    SmallVector<const Value*> objects;
    getUnderlyingObjects(load->getPointerOperand(), objects);
    const bool is_constant = all_of(objects, [](const Value* object) {
      return isa<GlobalVariable>(object) && cast<GlobalVariable>(object)->isConstant();
    });
    if (is_constant && load->isSimple())
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(module.getContext(), {}));
  }
}

}  // namespace

void leave_constant_space(Module& module) {
  ValueToValueMapTy moved;
  std::vector<GlobalVariable*> originals;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kConstantAddressSpace) originals.push_back(&variable);
  }
  if (originals.empty()) return;
  for (GlobalVariable* original : originals) {
    auto* variable =
        new GlobalVariable(module, original->getValueType(), original->isConstant(), original->getLinkage(),
                           original->hasInitializer() ? original->getInitializer() : nullptr, "", nullptr,
                           GlobalValue::NotThreadLocal, kGlobalAddressSpace);
    variable->copyAttributesFrom(original);
    variable->takeName(original);
    moved[original] = variable;
  }
  ConstantToGlobal types;
  ValueMapper mapper(moved, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs, &types);
  for (Instruction* instruction : instructions_of(module)) mapper.remapInstruction(*instruction);
  for (GlobalVariable& variable : module.globals()) {
    if (variable.hasInitializer()) variable.setInitializer(mapper.mapConstant(*variable.getInitializer()));
  }
  moved.clear();
  for (GlobalVariable* original : originals) {
    original->removeDeadConstantUsers();
    original->eraseFromParent();
  }
}

void merge_dynamic_shared(Module& module) {
  GlobalVariable* first = nullptr;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() != kSharedAddressSpace || !variable.isDeclaration()) continue;
    if (first == nullptr) {
      first = &variable;
      continue;
    }
    const DataLayout& layout = module.getDataLayout();
    first->setAlignment(std::max(first->getPointerAlignment(layout), variable.getPointerAlignment(layout)));
    variable.replaceAllUsesWith(first);
    variable.eraseFromParent();
  }
}

std::vector<VariableReference> lower_variable_table(Module& module) {
  mark_constant_loads(module);
  std::vector<VariableReference> variables = lower_variables(module);
  if (variables.empty()) return variables;
  PointerType* entry = PointerType::get(module.getContext(), kGlobalAddressSpace);
  ArrayType* type = ArrayType::get(entry, variables.size());
  auto* table = new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, Constant::getNullValue(type),
                                   heddle::cuda::kVariableTable, nullptr, GlobalValue::NotThreadLocal,
                                   kConstantAddressSpace, /*isExternallyInitialized=*/true);
  for (CallInst* call : calls_to(module, kVariableAddress)) {
    IRBuilder<> builder(call);
    Value* address = builder.CreateLoad(entry, builder.CreateInBoundsGEP(entry, table, call->getArgOperand(0)));
    replace(call, builder.CreateAddrSpaceCast(address, call->getType()));
  }
  return variables;
}

uint64_t place_shared_memory(Module& module) {
  const DataLayout& layout = module.getDataLayout();
  std::vector<std::pair<GlobalVariable*, uint64_t>> offsets;
  std::vector<GlobalVariable*> dynamic;
  uint64_t end = 0;
  Align largest = kDynamicAlignment;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != kSharedAddressSpace) continue;
    const Align alignment = layout.getPreferredAlign(&variable);
    largest = std::max(largest, alignment);
    if (variable.isDeclaration()) {
      variable.setAlignment(std::max(alignment, kDynamicAlignment));
      dynamic.push_back(&variable);
    } else {
      offsets.emplace_back(&variable, alignTo(end, alignment));
      end = offsets.back().second + layout.getTypeAllocSize(variable.getValueType());
    }
  }
  const bool needs_rounding = largest > kSharedAlignment;
  if (end <= heddle::cuda::kMaxStaticSharedBytes && !needs_rounding) return end;

  end = alignTo(end, largest);
  for (GlobalVariable* variable : dynamic) offsets.emplace_back(variable, end);
  if (needs_rounding) end += largest.value();
  // Dynamic shared memory directly follows a static region, so it too can be addressed from the region's start.
  const bool is_static = end <= heddle::cuda::kMaxStaticSharedBytes;
  IRBuilder<> builder(module.getContext());
  Type* type = ArrayType::get(builder.getInt8Ty(), is_static ? end : 0);
  auto* region =
      new GlobalVariable(module, type, false, is_static ? GlobalValue::InternalLinkage : GlobalValue::ExternalLinkage,
                         is_static ? UndefValue::get(type) : nullptr, "heddle_shared", nullptr,
                         GlobalValue::NotThreadLocal, kSharedAddressSpace);
  region->setAlignment(needs_rounding ? kDynamicAlignment : largest);
  for (const auto& [variable, offset] : offsets) {
    replace_variable(variable, [&](Instruction* before) {
      builder.SetInsertPoint(before);
      Value* start = needs_rounding ? build_aligned(builder, region, largest) : region;
      return builder.CreatePtrAdd(start, builder.getInt64(offset));
    });
  }
  return end;
}

void expand_pointer_masks(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (call->getIntrinsicID() != Intrinsic::ptrmask) continue;
    IRBuilder<> builder(call);
    Value* pointer = call->getArgOperand(0);
    Value* mask = call->getArgOperand(1);
    Value* cleared = builder.CreateAnd(builder.CreatePtrToInt(pointer, mask->getType()), builder.CreateNot(mask));
    replace(call, builder.CreatePtrAdd(pointer, builder.CreateNeg(cleared)));
  }
}

}  // namespace heddle::compiler::cuda
