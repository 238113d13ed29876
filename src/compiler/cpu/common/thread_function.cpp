#include "compiler/cpu/common/thread_function.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "abi/cpu_kernel.h"
#include "compiler/analysis/shared_access.h"
#include "compiler/ir/arguments.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

/// Tells LLVM that the primitive `name` returns a value in [low, high). If only one value is possible, the calls become
/// constants.
void narrow_position(Module& module, const std::string& name, uint64_t low, uint64_t high) {
  for (CallInst* call : calls_to(module, name)) {
    IRBuilder<> builder(call);
    if (high == low + 1) {
      replace(call, ConstantInt::get(call->getType(), low));
      continue;
    }
    CallInst* pure = call_position(builder, name, call->getType());
    const unsigned bits = call->getType()->getIntegerBitWidth();
    pure->addRangeRetAttr(ConstantRange(APInt(bits, low), APInt(bits, high)));
    replace(call, pure);
  }
}

void fold_positions(Module& module, const CompileOptions& options, const std::array<uint32_t, 3>& block) {
  constexpr uint64_t kMaxThreads = heddle::cpu::kMaxBlockThreads;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const uint64_t size = block[axis];
    const uint64_t max_blocks = options.cpu.small_grid && size != 0 ? (INT32_MAX + uint64_t{1}) / size : INT32_MAX;
    narrow_position(module, along(kThreadId, axis), 0, size != 0 ? size : kMaxThreads);
    narrow_position(module, along(kBlockSize, axis), size != 0 ? size : 1, (size != 0 ? size : kMaxThreads) + 1);
    narrow_position(module, along(kBlockId, axis), 0, max_blocks);
    narrow_position(module, along(kGridSize, axis), 1, max_blocks + 1);
    narrow_position(module, along(kGlobalOffset, axis), 0, UINT64_MAX);
  }
  narrow_position(module, kGridState.str(), 0, UINT64_MAX);
  narrow_position(module, kWarpSize.str(), options.warp_size, options.warp_size + 1);
  narrow_position(module, kLaneId.str(), 0, options.warp_size);
}

// Tells LLVM that shuffles and ballots touch no memory. On a CPU all lanes that arrive take part, so a ballot's result
// is masked here to the lanes that it names.
void simplify_warp_operations(Module& module, unsigned warp_size) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    const StringRef name = callee_name(*call);
    if (!is_warp_operation(name)) continue;
    IRBuilder<> builder(call);
    Value* lanes = call->getArgOperand(0);
    call->setAttributes({});
    if (name == kWarpBarrier) continue;
    call->setOnlyAccessesInaccessibleMemory();
    call->addFnAttr(Attribute::WillReturn);
    if (name == kShuffle) {
      call->setArgOperand(2, builder.CreateAnd(call->getArgOperand(2), warp_size - 1));
      continue;
    }
    Value* named = builder.CreateSelect(builder.CreateIsNull(lanes), builder.getInt64(-1), lanes);
    replace(call, builder.CreateAnd(builder.Insert(call->clone()), named));
  }
}

// Moves __shared__ variables to address space 0. All extern arrays become one variable, since they name the same bytes.
void move_shared_variables(Module& module) {
  GlobalVariable* dynamic = nullptr;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() != kSharedAddressSpace) continue;
    GlobalVariable* moved = variable.isDeclaration() ? dynamic : nullptr;
    if (moved == nullptr) {
      Type* type = variable.getValueType();
      moved = new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage,
                                 variable.isDeclaration() ? nullptr : UndefValue::get(type));
      moved->takeName(&variable);
      moved->addAttribute(kSharedAttribute);
      if (variable.isDeclaration()) dynamic = moved;
    }
    moved->setAlignment(std::max(moved->getAlign().valueOrOne(), variable.getPointerAlignment(module.getDataLayout())));
    variable.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(moved, variable.getType()));
    variable.eraseFromParent();
  }
}

// __restrict__ is a promise about one thread's accesses only. It would let LLVM move an access across a barrier or
// fence at which another thread's writes become visible.
void drop_restrict_if_threads_meet(Module& module) {
  const auto is_used = [&](StringRef name) { return module.getFunction(name) != nullptr; };
  if (!is_used(kBarrier) && !is_used(kBarrierCount) && !is_used(kWarpBarrier) && !is_used(kFence) &&
      !is_used(kOrderLanes))
    return;
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    for (Argument& argument : function.args()) argument.removeAttr(Attribute::NoAlias);
  }
}

Function& unpack_arguments(Function& kernel) {
  Module& module = *kernel.getParent();
  IRBuilder<> builder(module.getContext());
  Function* thread =
      Function::Create(FunctionType::get(builder.getVoidTy(), false), GlobalValue::ExternalLinkage, "", module);
  thread->takeName(&kernel);
  thread->addFnAttrs(AttrBuilder(module.getContext(), kernel.getAttributes().getFnAttrs()));
  thread->removeFnAttr(Attribute::Memory);
  thread->setSubprogram(kernel.getSubprogram());
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "arguments", thread));

  const std::vector<ParameterInfo> parameters = parameter_layout(kernel);
  const uint64_t bytes = parameters.empty() ? 0 : parameters.back().offset + parameters.back().size;
  auto* packed = new GlobalVariable(module, ArrayType::get(builder.getInt8Ty(), bytes), true,
                                    GlobalValue::ExternalLinkage, nullptr, kArguments);
  packed->setAlignment(Align(16));
  for (auto [argument, parameter] : zip(kernel.args(), parameters)) {
    Value* address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), packed, parameter.offset);
    const Align alignment = commonAlignment(Align(16), parameter.offset);
    if (!argument.hasByValAttr()) {
      argument.replaceAllUsesWith(builder.CreateAlignedLoad(argument.getType(), address, alignment));
      continue;
    }
    // LLVM removes the copy if the thread only reads it.
    AllocaInst* copy = builder.CreateAlloca(argument.getParamByValType());
    copy->setAlignment(std::max(copy->getAlign(), argument.getParamAlign().valueOrOne()));
    builder.CreateMemCpy(copy, copy->getAlign(), address, alignment, parameter.size);
    argument.replaceAllUsesWith(copy);
  }
  // An alloca gets a fixed stack slot only in the entry block, so this code joins the kernel's own entry block.
  BasicBlock* arguments = builder.GetInsertBlock();
  kernel.getEntryBlock().splice(kernel.getEntryBlock().begin(), arguments);
  arguments->eraseFromParent();
  thread->splice(thread->end(), &kernel);
  kernel.eraseFromParent();
  return *thread;
}

}  // namespace

CallInst* call_position(IRBuilderBase& builder, StringRef name, Type* type) {
  auto* function = cast<Function>(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type).getCallee());
  function->setAttributes({});
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  function->setSpeculatable();
  function->addRetAttr(Attribute::NoUndef);
  return builder.CreateCall(function);
}

void bind_block_shape(Module& module, const CompileOptions& options) {
  fold_positions(module, options, options.cpu.block);
}

Function& make_thread_function(Function& kernel, const CompileOptions& options) {
  Module& module = *kernel.getParent();
  fold_positions(module, options, options.cpu.early_block());
  simplify_warp_operations(module, options.warp_size);
  // C++ has no attribute for this. Vector code makes such a call once, and not for each lane.
  if (Function* service = module.getFunction("heddle_cpu_warp_registers")) service->setSpeculatable();
  move_shared_variables(module);
  drop_restrict_if_threads_meet(module);
  return unpack_arguments(kernel);
}

}  // namespace heddle::compiler::cpu
