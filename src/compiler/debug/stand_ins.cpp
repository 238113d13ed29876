#include "compiler/debug/stand_ins.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "compiler/debug/describe.h"
#include "compiler/ir/bitcode.h"
#include "compiler/ir/helpers.h"
#include "support/container.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

Function* add_stand_in(Function& original, Module& host) {
  IRBuilder<> builder(host.getContext());
  FunctionType* type = FunctionType::get(builder.getVoidTy(), false);
  Function* function = Function::Create(type, GlobalValue::InternalLinkage, original.getName() + ".stand_in", host);
  for (const auto kind : {Attribute::OptimizeNone, Attribute::NoInline, Attribute::NoUnwind, Attribute::NoProfile,
                          Attribute::DisableSanitizerInstrumentation}) {
    function->addFnAttr(kind);
  }
  function->setSubprogram(original.getSubprogram());
  builder.SetInsertPoint(BasicBlock::Create(host.getContext(), "", function));
  Value* storage = builder.CreateAlloca(builder.getInt8Ty());
  builder.CreateStore(builder.getInt8(0), storage);

  DIBuilder variables(host);
  DenseSet<std::pair<unsigned, const DIScope*>> lines;
  for (Instruction& instruction : instructions(original)) {
    for (const DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) {
      variables.insertDeclare(storage, record.getVariable(), variables.createExpression(), record.getDebugLoc(),
                              builder.GetInsertBlock());
    }
    const DebugLoc& place = instruction.getDebugLoc();
    if (!place || !lines.insert({place.getLine(), place->getScope()}).second) continue;
    builder.SetCurrentDebugLocation(place);
    builder.CreateCall(InlineAsm::get(type, "nop", "", /*hasSideEffects=*/true));
  }
  builder.CreateIntrinsic(Intrinsic::trap, {});  // In case a user calls the stand-in from the debugger.
  builder.CreateUnreachable();
  return function;
}

}  // namespace

std::string make_stand_ins(std::string_view container, const DataLayout& host_layout) {
  LLVMContext context;
  const std::unique_ptr<Module> device = open_bitcode(read_container(container).at(0).bitcode, context);
  cantFail(device->materializeAll());

  Module host("stand-ins", context);
  host.setDataLayout(host_layout);
  host.addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
  std::vector<GlobalValue*> functions;
  for (Function& function : *device) {
    const DISubprogram* described = function.getSubprogram();
    if (is_debuggable(function) && described != nullptr && !is_in_library(*described)) {
      functions.push_back(add_stand_in(function, host));
    }
  }
  // A template's argument may be the address of something on the device, which the host's object cannot name.
  for (GlobalValue& global : device->global_values())
    global.replaceAllUsesWith(Constant::getNullValue(global.getType()));
  if (!functions.empty()) {
    appendToUsed(host, functions);
    for (DICompileUnit* unit : device->debug_compile_units()) {
      host.getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(unit);
    }
  }
  verify(host, "making stand-ins");
  return write_bitcode(host);
}

}  // namespace heddle::compiler
