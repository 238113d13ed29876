#include "compiler/ir/helpers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/IR/Verifier.h>

#include "compiler/ir/primitives.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;

std::vector<CallInst*> calls_to(Module& module, StringRef name) {
  std::vector<CallInst*> calls;
  if (Function* function = module.getFunction(name)) {
    for (Use& use : function->uses()) {
      auto* call = dyn_cast<CallInst>(use.getUser());
      if (call != nullptr && call->isCallee(&use)) calls.push_back(call);
    }
  }
  return calls;
}

StringRef callee_name(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  return call != nullptr && call->getCalledFunction() != nullptr ? call->getCalledFunction()->getName() : StringRef();
}

Function* defined_callee(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && !callee->isDeclaration() && !is_primitive(callee->getName()) ? callee : nullptr;
}

CallInst* call_service(IRBuilderBase& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  const auto parameters = map_to_vector(arguments, std::mem_fn(&Value::getType));
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module.getOrInsertFunction(name, FunctionType::get(result, parameters, false)), arguments);
}

SmallSetVector<const BasicBlock*, 16> blocks_that_need(const Instruction& value) {
  SmallSetVector<const BasicBlock*, 16> blocks;
  const auto reach = [&](const BasicBlock* block) {
    if (block != value.getParent()) blocks.insert(block);
  };
  for (const Use& use : value.uses()) {
    const auto* phi = dyn_cast<PHINode>(use.getUser());
    reach(phi != nullptr ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent());
  }
  for (size_t next = 0; next < blocks.size(); ++next) for_each(predecessors(blocks[next]), reach);
  return blocks;
}

void replace(Instruction* instruction, Value* replacement) {
  if (!instruction->use_empty()) instruction->replaceAllUsesWith(replacement);
  instruction->eraseFromParent();
}

void replace_variable(GlobalVariable* variable, function_ref<Value*(Instruction* before)> address) {
  convertUsersOfConstantsToInstructions({variable});
  variable->removeDeadConstantUsers();
  DenseMap<Function*, Value*> addresses;
  for (Use& use : make_early_inc_range(variable->uses())) {
    Function* user = cast<Instruction>(use.getUser())->getFunction();
    Value*& local = addresses[user];
    if (local == nullptr) {
      Instruction* top = &*user->getEntryBlock().getFirstInsertionPt();
      local = address(top);
      if (local->getType() != variable->getType()) {
        local = new AddrSpaceCastInst(local, variable->getType(), "", top->getIterator());
      }
    }
    use.set(local);
  }
  variable->eraseFromParent();
}

std::vector<GlobalValue*> referenced_globals(GlobalValue& global) {
  SetVector<Constant*> constants;
  const auto add_operands = [&](User& user) {
    for (Value* operand : user.operands()) {
      if (isa_and_nonnull<Constant>(operand) && !isa<ConstantData>(operand)) constants.insert(cast<Constant>(operand));
    }
  };
  add_operands(global);
  if (auto* function = dyn_cast<Function>(&global)) {
    for (Instruction& instruction : instructions(*function)) add_operands(instruction);
  }
  std::vector<GlobalValue*> globals;
  for (size_t next = 0; next < constants.size(); ++next) {
    if (auto* named = dyn_cast<GlobalValue>(constants[next])) {
      globals.push_back(named);
    } else {
      add_operands(*constants[next]);
    }
  }
  return globals;
}

void erase_globals(Module& module, function_ref<bool(GlobalValue&)> keep) {
  std::vector<GlobalValue*> doomed;
  for (GlobalValue& global : module.global_values()) {
    if (!keep(global)) doomed.push_back(&global);
  }
  for (GlobalValue* global : doomed) {
    if (auto* function = dyn_cast<Function>(global)) {
      function->deleteBody();
    } else if (auto* variable = dyn_cast<GlobalVariable>(global)) {
      variable->setInitializer(nullptr);
    } else {
      global->dropAllReferences();
    }
    // Materialising the rest of the module verifies it, so the emptied global must be a valid declaration.
    if (auto* object = dyn_cast<GlobalObject>(global)) {
      object->setComdat(nullptr);
      object->setLinkage(GlobalValue::ExternalLinkage);
    }
  }
  // A lazily read module must finish loading while its globals still exist.
  cantFail(module.materializeAll());
  for (GlobalValue* global : doomed) {
    global->removeDeadConstantUsers();
    global->eraseFromParent();
  }
}

void keep_only_reachable(Function& root) {
  SetVector<GlobalValue*> reached;
  reached.insert(&root);
  for (size_t next = 0; next < reached.size(); ++next) reached.insert_range(referenced_globals(*reached[next]));
  erase_globals(*root.getParent(), [&](GlobalValue& global) { return reached.contains(&global); });
  for (GlobalValue* global : reached) {
    const auto* variable = dyn_cast<GlobalVariable>(global);
    if (global == &root || global->isDeclaration() || (variable != nullptr && !variable->isConstant())) continue;
    if (auto* object = dyn_cast<GlobalObject>(global)) object->setComdat(nullptr);
    global->setLinkage(GlobalValue::InternalLinkage);
  }
}

std::string source_location(const Instruction& instruction) {
  const DILocation* place = instruction.getDebugLoc().get();
  if (place == nullptr) return "";
  while (place->getInlinedAt() != nullptr) place = place->getInlinedAt();
  return heddle::format("{}:{}:{}", place->getFilename().str(), place->getLine(), place->getColumn());
}

void reject(const Instruction& instruction, const std::string& problem) {
  const std::string place = source_location(instruction);
  fail(Status::compile_failed, "{}error: {}, in {}", place.empty() ? "" : place + ": ", problem,
       demangle(instruction.getFunction()->getName()));
}

void verify(const Module& module, StringRef after_step) {
  std::string problems;
  raw_string_ostream stream(problems);
  if (verifyModule(module, &stream)) fail(Status::internal, "invalid IR after {}: {}", after_step.str(), problems);
}

}  // namespace heddle::compiler
