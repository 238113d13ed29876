#include "compiler/transforms/address_tables.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

#include "compiler/analysis/shared_access.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

using Tables = SetVector<GlobalVariable*>;

/// Stores member by member, so that the optimiser can keep each member in a register.
void store_constant(IRBuilder<>& builder, Constant* value, Value* address, Align alignment) {
  if (!isa<ConstantStruct, ConstantArray>(value)) {
    builder.CreateAlignedStore(value, address, alignment);
    return;
  }
  const DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  for (unsigned index = 0; index < value->getNumOperands(); ++index) {
    const int64_t offset =
        layout.getIndexedOffsetInType(value->getType(), {builder.getInt32(0), builder.getInt32(index)});
    store_constant(builder, value->getAggregateElement(index),
                   builder.CreateInBoundsPtrAdd(address, builder.getInt64(offset)), commonAlignment(alignment, offset));
  }
}

void localize(Function& function, const Tables& tables) {
  Tables needed;
  const auto add_named_by = [&](GlobalValue& user) {
    for (GlobalValue* global : referenced_globals(user)) {
      if (auto* table = dyn_cast<GlobalVariable>(global); tables.contains(table)) needed.insert(table);
    }
  };
  add_named_by(function);
  for (size_t next = 0; next < needed.size(); ++next) add_named_by(*needed[next]);
  if (needed.empty()) return;

  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  SmallVector<Value*> locals;
  for (GlobalVariable* table : needed) {
    AllocaInst* local = builder.CreateAlloca(table->getValueType());
    local->setAlignment(function.getDataLayout().getPreferredAlign(table));
    locals.push_back(builder.CreateAddrSpaceCast(local, table->getType()));
  }
  for (auto [table, local] : zip(needed, locals)) {
    store_constant(builder, table->getInitializer(), local->stripPointerCasts(),
                   function.getDataLayout().getPreferredAlign(table));
  }
  convertUsersOfConstantsToInstructions(SmallVector<Constant*>(needed.begin(), needed.end()), &function);
  for (auto [table, local] : zip(needed, locals)) {
    table->replaceUsesWithIf(local, [&](const Use& use) {
      const auto* user = dyn_cast<Instruction>(use.getUser());
      return user != nullptr && user->getFunction() == &function;
    });
    // In any function but the kernel, the local dies at the return, so its address must not escape.
    if (!function.use_empty() && PointerMayBeCaptured(local, /*ReturnCaptures=*/true)) {
      reject(*cast<Instruction>(local->user_back()),
             "a function that is not inlined cannot pass on the address of a constant that points to shared memory");
    }
  }
}

}  // namespace

Tables find_address_tables(Module& module, function_ref<bool(const GlobalVariable&)> moves) {
  DenseMap<GlobalValue*, SmallVector<GlobalVariable*>> holders;
  for (GlobalVariable& variable : module.globals()) {
    if (!variable.isConstant()) continue;
    for (GlobalValue* named : referenced_globals(variable)) holders[named].push_back(&variable);
  }
  Tables tables;
  for (GlobalVariable& variable : module.globals()) {
    if (moves(variable)) tables.insert_range(holders.lookup(&variable));
  }
  for (size_t next = 0; next < tables.size(); ++next) tables.insert_range(holders.lookup(tables[next]));
  return tables;
}

void localize_address_tables(Module& module) {
  const Tables tables = find_address_tables(module, [](const GlobalVariable& variable) {
    return is_shared_variable(variable) || variable.isExternallyInitialized();
  });
  if (tables.empty()) return;
  for (Function& function : module) localize(function, tables);
  erase_globals(module, [&](GlobalValue& global) { return !tables.contains(dyn_cast<GlobalVariable>(&global)); });
}

}  // namespace heddle::compiler
