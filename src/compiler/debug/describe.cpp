#include "compiler/debug/describe.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>

#include "compiler/debug/locals.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "support/prefix.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kDebuggable = "heddle-debuggable";

constexpr std::pair<StringLiteral, StringLiteral> kPositions[] = {
    {"threadIdx", kThreadId}, {"blockIdx", kBlockId}, {"blockDim", kBlockSize}, {"gridDim", kGridSize}};

bool is_unoptimised(const DICompileUnit* unit) {
  return unit->getEmissionKind() == DICompileUnit::FullDebug && !unit->isOptimized();
}

/// The user's functions, and those through which a kernel may reach one.
SetVector<Function*> find_debuggable(Module& module) {
  SetVector<Function*> found;
  for (Function& function : module) {
    if (function.isDeclaration() || function.getSubprogram() == nullptr) continue;
    if (!is_in_library(*function.getSubprogram()) ||
        any_of(instructions_of<CallInst>(function), std::mem_fn(&CallInst::isIndirectCall))) {
      found.insert(&function);
    }
  }
  for (size_t next = 0; next < found.size(); ++next) {
    for (User* user : found[next]->users()) {
      if (auto* call = dyn_cast<CallInst>(user)) found.insert(call->getFunction());
    }
  }
  return found;
}

void add_positions(Locals& locals) {
  DIBuilder& types = locals.types();
  IRBuilder<>& builder = locals.builder();
  DIType* word = types.createBasicType("unsigned int", 32, dwarf::DW_ATE_unsigned);
  SmallVector<Metadata*> members;
  for (const char* name : {"x", "y", "z"}) {
    members.push_back(
        types.createMemberType(nullptr, name, nullptr, 0, 32, 0, 32 * members.size(), DINode::FlagZero, word));
  }
  DIType* position = types.createStructType(nullptr, "heddle_position", nullptr, 0, 96, 0, DINode::FlagZero, nullptr,
                                            types.getOrCreateArray(members));
  Module& module = *builder.GetInsertBlock()->getModule();
  for (const auto& [name, primitive] : kPositions) {
    SmallVector<Value*> axes;
    for (unsigned axis = 0; axis < 3; ++axis) {
      axes.push_back(builder.CreateCall(module.getOrInsertFunction(along(primitive, axis), builder.getInt32Ty())));
    }
    locals.add(name, position, axes);
  }
}

/// Clang emits no debug information for an extern array, so this guesses from its LLVM type. Integers are taken to be
/// signed.
DIType* element_type(const GlobalVariable& array, DIBuilder& types) {
  Type* type = array.getValueType()->isArrayTy() ? array.getValueType()->getArrayElementType() : array.getValueType();
  if (type->isFloatTy()) return types.createBasicType("float", 32, dwarf::DW_ATE_float);
  if (type->isDoubleTy()) return types.createBasicType("double", 64, dwarf::DW_ATE_float);
  if (type->isIntegerTy(16)) return types.createBasicType("short", 16, dwarf::DW_ATE_signed);
  if (type->isIntegerTy(32)) return types.createBasicType("int", 32, dwarf::DW_ATE_signed);
  if (type->isIntegerTy(64)) return types.createBasicType("long", 64, dwarf::DW_ATE_signed);
  return nullptr;
}

void add_variable(Locals& locals, GlobalVariable& variable) {
  Value* address = locals.builder().CreateAddrSpaceCast(&variable, locals.builder().getPtrTy());
  SmallVector<DIGlobalVariableExpression*> descriptions;
  variable.getDebugInfo(descriptions);
  if (!descriptions.empty()) {
    const DIGlobalVariable& described = *descriptions.front()->getVariable();
    if (described.getName().empty() || is_in_library(*described.getFile())) return;
    locals.add(described.getName(), described.getType(), address, {dwarf::DW_OP_deref});
  } else if (variable.isDeclaration() && variable.getAddressSpace() == kSharedAddressSpace) {
    DIType* pointer = locals.types().createPointerType(element_type(variable, locals.types()), 64);
    const std::string name = demangle(variable.getName());
    locals.add(name.substr(name.find_last_of(':') + 1), pointer, address);
  }
}

void add_locals(Function& function) {
  const std::vector<GlobalValue*> globals = referenced_globals(function);
  Locals locals(function);
  add_positions(locals);
  for (GlobalValue* global : globals) {
    if (auto* variable = dyn_cast<GlobalVariable>(global)) add_variable(locals, *variable);
  }
  add_local_accessors(locals, function);
}

/// Drops the debug information of globals, except for constants, which need no address.
void forget_global_variables(Module& module) {
  for (GlobalVariable& variable : module.globals()) variable.eraseMetadata(LLVMContext::MD_dbg);
  for (DICompileUnit* unit : module.debug_compile_units()) {
    SmallVector<Metadata*> constants;
    for (DIGlobalVariableExpression* variable : unit->getGlobalVariables()) {
      if (variable->getExpression()->isConstant()) constants.push_back(variable);
    }
    unit->replaceGlobalVariables(MDTuple::get(module.getContext(), constants));
  }
}

}  // namespace

void describe_for_debugger(Module& module) {
  if (none_of(module.debug_compile_units(), is_unoptimised)) return;
  const SetVector<Function*> debuggable = find_debuggable(module);
  for (Function* function : debuggable) {
    function->addFnAttr(kDebuggable);
    if (function->getSubprogram() != nullptr && !is_in_library(*function->getSubprogram())) add_locals(*function);
  }
  for (Function& function : module) {
    if (!debuggable.contains(&function) && !is_kernel(function)) stripDebugInfo(function);
  }
  forget_global_variables(module);
  module.setModuleFlag(Module::Max, "Dwarf Version", 4);  // Clang chose NVIDIA's 2.
}

bool is_debuggable(const Function& function) { return function.hasFnAttribute(kDebuggable); }

bool is_in_library(const DIScope& scope) {
  const StringRef name = scope.getFilename();
  const std::string path = name.starts_with("/") ? name.str() : (scope.getDirectory() + "/" + name).str();
  return path.starts_with(install_prefix() + "/include/") || path.starts_with("/usr/include/") ||
         path.starts_with("/usr/lib/");
}

}  // namespace heddle::compiler
