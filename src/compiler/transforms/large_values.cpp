#include "compiler/transforms/large_values.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

bool is_large(Type* type, const DataLayout& layout) {
  constexpr uint64_t kMaxBytes = 512;
  return type != nullptr && type->isAggregateType() && layout.getTypeAllocSize(type) > kMaxBytes;
}

AllocaInst* make_local(Function& function, Type* type) {
  return IRBuilder<>(&function.getEntryBlock(), function.getEntryBlock().begin()).CreateAlloca(type);
}

FunctionType* with_result_parameter(const FunctionType& type) {
  SmallVector<Type*> parameters(type.params());
  parameters.push_back(PointerType::getUnqual(type.getContext()));
  return FunctionType::get(Type::getVoidTy(type.getContext()), parameters, type.isVarArg());
}

AttributeList without_result(AttributeList attributes, LLVMContext& context) {
  return attributes.removeAttributesAtIndex(context, AttributeList::ReturnIndex)
      .removeFnAttribute(context, Attribute::Memory);
}

void rewrite_function(Function& function) {
  const DataLayout& layout = function.getDataLayout();
  Function* longer = Function::Create(with_result_parameter(*function.getFunctionType()), function.getLinkage());
  function.getParent()->getFunctionList().insert(function.getIterator(), longer);
  longer->copyAttributesFrom(&function);
  longer->setAttributes(without_result(function.getAttributes(), function.getContext()));
  longer->copyMetadata(&function, 0);
  longer->takeName(&function);
  longer->splice(longer->end(), &function);
  for (Argument& argument : function.args()) argument.replaceAllUsesWith(longer->getArg(argument.getArgNo()));

  Value* result = longer->getArg(function.arg_size());
  const Align alignment = layout.getABITypeAlign(function.getReturnType());
  for (ReturnInst* exit : instructions_of<ReturnInst>(*longer)) {
    IRBuilder<> builder(exit);
    auto* load = dyn_cast<LoadInst>(exit->getReturnValue());
    const bool is_copy = load != nullptr && load->getNextNode() == exit;
    if (is_copy) {
      builder.CreateMemCpy(result, alignment, load->getPointerOperand(), load->getAlign(),
                           layout.getTypeStoreSize(load->getType()));
    } else {
      builder.CreateAlignedStore(exit->getReturnValue(), result, alignment);
    }
    builder.CreateRetVoid();
    exit->eraseFromParent();
    if (is_copy) load->eraseFromParent();
  }
  function.replaceAllUsesWith(longer);
  function.eraseFromParent();
}

/// Makes the users of `value` read it from `address`, and erases it. Clang stores each member of a result separately,
/// and the stores of aggregate members become memcpys.
void read_from_memory(Instruction* value, Value* address, Align alignment) {
  const DataLayout& layout = value->getDataLayout();
  for (User* user : make_early_inc_range(value->users())) {
    IRBuilder<> builder(cast<Instruction>(user));
    if (auto* member = dyn_cast<ExtractValueInst>(user)) {
      SmallVector<Value*> indices = {builder.getInt32(0)};
      for (const unsigned index : member->indices()) indices.push_back(builder.getInt32(index));
      const int64_t offset = layout.getIndexedOffsetInType(value->getType(), indices);
      read_from_memory(member, builder.CreateInBoundsPtrAdd(address, builder.getInt64(offset)),
                       commonAlignment(alignment, offset));
    } else if (auto* store = dyn_cast<StoreInst>(user); store != nullptr && value->getType()->isAggregateType()) {
      builder.CreateMemCpy(store->getPointerOperand(), store->getAlign(), address, alignment,
                           layout.getTypeStoreSize(value->getType()), store->isVolatile());
      store->eraseFromParent();
    }
  }
  replace(value,
          value->use_empty() ? nullptr : IRBuilder<>(value).CreateAlignedLoad(value->getType(), address, alignment));
}

void rewrite_call(CallInst* call) {
  AllocaInst* result = make_local(*call->getFunction(), call->getType());
  SmallVector<Value*> arguments(call->args());
  arguments.insert(arguments.begin() + call->getFunctionType()->getNumParams(), result);
  IRBuilder<>(call)
      .CreateCall(with_result_parameter(*call->getFunctionType()), call->getCalledOperand(), arguments)
      ->setAttributes(without_result(call->getAttributes(), call->getContext()));
  read_from_memory(call, result, result->getAlign());
}

}  // namespace

void return_large_values_in_memory(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (is_large(call->getType(), module.getDataLayout())) rewrite_call(call);
  }
  for (Function& function : make_early_inc_range(module)) {
    if (is_large(function.getReturnType(), module.getDataLayout())) rewrite_function(function);
  }
}

void pass_large_values_by_address(Module& module) {
  const DataLayout& layout = module.getDataLayout();
  for (Function& function : module) {
    if (is_kernel(function)) continue;
    for (Argument& parameter : function.args()) {
      Type* type = parameter.hasByValAttr() ? parameter.getParamByValType() : nullptr;
      if (!is_large(type, layout)) continue;
      parameter.removeAttr(Attribute::ByVal);
      function.removeFnAttr(Attribute::Memory);
      for (CallInst* call : calls_to(module, function.getName())) {
        const unsigned index = parameter.getArgNo();
        AllocaInst* copy = make_local(*call->getFunction(), type);
        copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
        IRBuilder<>(call).CreateMemCpy(copy, copy->getAlign(), call->getArgOperand(index), call->getParamAlign(index),
                                       layout.getTypeAllocSize(type));
        call->setArgOperand(index, copy);
        call->removeParamAttr(index, Attribute::ByVal);
        call->removeFnAttr(Attribute::Memory);
        call->setTailCall(false);
      }
    }
  }
}

}  // namespace heddle::compiler
