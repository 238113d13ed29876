#include "compiler/cpu/common/context.h"

#include <llvm/IR/IRBuilder.h>

#include "abi/cpu_kernel.h"
#include "compiler/analysis/shared_access.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/link/variables.h"
#include "compiler/transforms/alignment.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using heddle::cpu::BlockContext;
using heddle::cpu::LaunchContext;
using heddle::cpu::ThreadContext;
namespace {

// The parameters that are appended to each callee, in order.
const std::string kPassed[] = {along(kThreadId, 0), along(kThreadId, 1), along(kThreadId, 2), kLaneId.str(),
                               kBlockContext.str()};
constexpr unsigned kPassedCount = std::extent_v<decltype(kPassed)>;

/// Moves the function's body and name to a new function with the `added` parameters, and returns that.
Function* append_parameters(Function& function, ArrayRef<Type*> added) {
  SmallVector<Type*> types(function.getFunctionType()->params());
  append_range(types, added);
  Function* longer = Function::Create(FunctionType::get(function.getReturnType(), types, false), function.getLinkage());
  function.getParent()->getFunctionList().insert(function.getIterator(), longer);
  longer->copyAttributesFrom(&function);
  longer->removeFnAttr(Attribute::Memory);
  longer->copyMetadata(&function, 0);
  longer->takeName(&function);
  longer->splice(longer->end(), &function);
  for (Argument& argument : function.args()) argument.replaceAllUsesWith(longer->getArg(argument.getArgNo()));
  return longer;
}

Argument* passed(Function& callee, unsigned index) { return callee.getArg(callee.arg_size() - kPassedCount + index); }

class Binder {
 public:
  Binder(Function& entry, CpuMode mode)
      : entry_(entry), module_(*entry.getParent()), mode_(mode), builder_(entry.getContext()) {}

  void bind_positions(CompiledKernel& compiled) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      const size_t at = axis * sizeof(uint32_t);
      compiled.uses_global_offset |= !calls_to(module_, along(kGlobalOffset, axis)).empty();
      bind_field(along(kThreadId, axis), &Binder::thread, offsetof(ThreadContext, id) + at);
      bind_field(along(kBlockId, axis), &Binder::block, offsetof(BlockContext, id) + at);
      bind_field(along(kBlockSize, axis), &Binder::launch, offsetof(LaunchContext, block_size) + at);
      bind_field(along(kGridSize, axis), &Binder::launch, offsetof(LaunchContext, grid_size) + at);
      bind_field(along(kGlobalOffset, axis), &Binder::launch, offsetof(LaunchContext, global_offset) + 2 * at);
    }
    bind_field(kGridState, &Binder::launch, offsetof(LaunchContext, grid_state));
    bind_field(kLaneId, &Binder::thread, offsetof(ThreadContext, lane));
    bind_calls(kBlockContext, [&](CallInst&) { return block(); });
  }

  void bind_memory(CompiledKernel& compiled) {
    compiled.variables = lower_variables(module_);
    bind_calls(kVariableAddress, [&](CallInst& call) {
      const uint64_t index = cast<ConstantInt>(call.getArgOperand(0))->getZExtValue();
      return pointer(pointer(launch(), offsetof(LaunchContext, variables)), index * sizeof(void*));
    });
    bind_variable(module_.getNamedGlobal(kArguments),
                  [&] { return pointer(launch(), offsetof(LaunchContext, arguments)); });
    bind_variable(module_.getNamedGlobal(kScratch), [&] { return pointer(block(), offsetof(BlockContext, scratch)); });
    compiled.static_shared_bytes = bind_shared_variables();
  }

 private:
  uint64_t bind_shared_variables() {
    std::vector<GlobalVariable*> variables;
    for (const bool is_dynamic : {false, true}) {
      for (GlobalVariable& variable : module_.globals()) {
        if (is_shared_variable(variable) && variable.isDeclaration() == is_dynamic) variables.push_back(&variable);
      }
    }
    Align largest;
    for (const GlobalVariable* variable : variables) largest = std::max(largest, variable->getAlign().valueOrOne());
    const uint64_t spare = largest.value() - std::min(largest.value(), heddle::cpu::kSharedAlignment);
    uint64_t end = 0;
    for (GlobalVariable* variable : variables) {
      const bool is_dynamic = variable->isDeclaration();
      const uint64_t size =
          is_dynamic ? 0 : module_.getDataLayout().getTypeAllocSize(variable->getValueType()).getFixedValue();
      // An array starts on a cache line, so that a vector access to it does not straddle two.
      const uint64_t offset =
          alignTo(end, std::max(variable->getAlign().valueOrOne(), Align(is_dynamic || size >= 64 ? 64 : 1)));
      bind_variable(variable, [&] {
        Value* start = pointer(block(), offsetof(BlockContext, shared));
        if (spare != 0) start = build_aligned(builder_, start, largest);
        return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), start, offset);
      });
      end = offset + size;
    }
    return end + spare;
  }

  void bind_field(StringRef name, Value* (Binder::*context)(), size_t offset) {
    bind_calls(name, [&](CallInst& call) { return field(call.getType(), (this->*context)(), offset); });
  }

  void bind_calls(StringRef name, function_ref<Value*(CallInst&)> value) {
    for (CallInst* call : calls_to(module_, name)) {
      builder_.SetInsertPoint(call->getFunction()->getEntryBlock().begin());
      replace(call, value(*call));
    }
  }

  void bind_variable(GlobalVariable* variable, function_ref<Value*()> address) {
    if (variable == nullptr) return;
    replace_variable(variable, [&](Instruction* before) {
      builder_.SetInsertPoint(before);
      return address();
    });
  }

  Value* thread() { return entry_.getArg(0); }

  Value* block() {
    Function* function = builder_.GetInsertBlock()->getParent();
    if (function != &entry_) return function->getArg(function->arg_size() - 1);
    return mode_ == CpuMode::vector ? entry_.getArg(0) : pointer(thread(), offsetof(ThreadContext, block));
  }

  Value* launch() { return pointer(block(), offsetof(BlockContext, launch)); }
  Value* pointer(Value* base, size_t offset) { return field(builder_.getPtrTy(), base, offset); }

  Value* field(Type* type, Value* base, size_t offset) {
    LoadInst* load = builder_.CreateLoad(type, builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), base, offset));
    load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(type->getContext(), {}));
    return load;
  }

  Function& entry_;
  Module& module_;
  CpuMode mode_;
  IRBuilder<> builder_;
};

}  // namespace

void pass_position_to_callees(Function& thread) {
  Module& module = *thread.getParent();
  SmallVector<Type*> types(kPassedCount, Type::getInt32Ty(module.getContext()));
  types.back() = PointerType::getUnqual(module.getContext());
  for (Function& function : make_early_inc_range(module)) {
    if (&function == &thread || function.isDeclaration()) continue;
    Function* longer = append_parameters(function, types);
    for (User* user : make_early_inc_range(function.users())) {
      auto* call = cast<CallInst>(user);
      IRBuilder<> builder(call);
      SmallVector<Value*> arguments(call->args());
      for (auto [name, type] : zip(kPassed, types)) arguments.push_back(call_position(builder, name, type));
      CallInst* replacement = builder.CreateCall(longer, arguments);
      replacement->setAttributes(call->getAttributes().removeFnAttributes(module.getContext()));
      replace(call, replacement);
    }
    function.eraseFromParent();
  }
  for (auto [index, name] : enumerate(kPassed)) {
    for (CallInst* call : calls_to(module, name)) {
      if (call->getFunction() != &thread) replace(call, passed(*call->getFunction(), index));
    }
  }
}

void bind_context(Function& body, CpuMode mode, CompiledKernel& compiled) {
  Function* entry = append_parameters(body, PointerType::getUnqual(body.getContext()));
  body.eraseFromParent();
  Binder binder(*entry, mode);
  compiled.mode = mode;
  binder.bind_positions(compiled);
  binder.bind_memory(compiled);
}

}  // namespace heddle::compiler::cpu
