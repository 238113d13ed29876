#include "compiler/input/sycl/device_code.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "compiler/debug/describe.h"
#include "compiler/input/sycl/local_memory.h"
#include "compiler/input/sycl/traits.h"
#include "compiler/ir/helpers.h"
#include "compiler/link/device_library.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Clang puts a const variable with a constant initialiser here.
constexpr unsigned kConstantAddressSpace = 4;

/// Each global that device code reaches, and the global that first referred to it.
using Reached = MapVector<GlobalValue*, GlobalValue*>;

bool is_external(const GlobalValue& global) {
  return isa<Function>(global) && cast<Function>(global).hasFnAttribute(kSyclExternal);
}

/// Heddle's clang plug-in marks a device_global by a section, because even a declaration can have one.
bool is_device_global(const GlobalValue& global) { return global.getSection() == "sycl_device_global"; }

bool names(const User& user, const GlobalValue& global) {
  return any_of(user.operands(), [&](const Value* operand) {
    return operand == &global || (isa<ConstantExpr>(operand) && names(*cast<User>(operand), global));
  });
}

/// Reports the error at the last line of the user's code on the path from a kernel to `global`.
[[noreturn]] void reject_use(GlobalValue& global, const Reached& reached, const std::string& problem) {
  for (GlobalValue* used = &global; GlobalValue* user = reached.lookup(used); used = user) {
    if (!isa<Function>(user)) continue;
    for (const Instruction& instruction : instructions(cast<Function>(user))) {
      if (instruction.getDebugLoc() && names(instruction, *used) &&
          !is_in_library(*instruction.getDebugLoc()->getScope()))
        reject(instruction, problem);
    }
  }
  fail(Status::compile_failed, "error: {}", problem);
}

/// Why device code may not use `global`, or an empty string if it may.
std::string problem_with(const GlobalValue& global, const Module& library) {
  const StringRef name = global.getName();
  if (const auto* variable = dyn_cast<GlobalVariable>(&global)) {
    const bool is_constant = variable->isConstant() || variable->getAddressSpace() == kConstantAddressSpace;
    if (variable->getAddressSpace() == kSharedAddressSpace || (is_constant && !variable->isDeclaration())) return "";
    return "a kernel cannot use the host's variable " + demangle(name) + ", which is not a compile-time constant";
  }
  if (!global.isDeclaration() || name.starts_with("llvm.") || name.starts_with("__heddle_") ||
      library.getNamedValue(name) != nullptr) {
    return "";
  }
  if (name == "__cxa_allocate_exception") return "a kernel cannot throw an exception";
  return "a kernel cannot call " + demangle(name.split("__hipstdpar_").first) +
         ", which this file neither defines nor declares SYCL_EXTERNAL";
}

void make_internal(GlobalValue& global) {
  if (auto* object = dyn_cast<GlobalObject>(&global)) object->setComdat(nullptr);
  if (auto* variable = dyn_cast<GlobalVariable>(&global)) {
    variable->setConstant(true);
    variable->setExternallyInitialized(false);
  }
  global.setLinkage(GlobalValue::InternalLinkage);
}

}  // namespace

void keep_sycl_device_code(Module& module) {
  read_sycl_annotations(module);
  Reached reached;
  for (GlobalObject& global : module.global_objects()) {
    const bool is_entry = isa<Function>(global) && is_kernel(cast<Function>(global));
    if (!global.isDeclaration() && (is_entry || is_external(global) || is_device_global(global)))
      reached[&global] = nullptr;
  }
  for (GlobalVariable& variable : module.globals()) {
    if (!is_device_global(variable)) continue;
    variable.setConstant(false);  // Clang takes a section that it does not know to be read-only.
    variable.setExternallyInitialized(true);
  }
  const size_t roots = reached.size();

  const std::unique_ptr<Module> library = open_device_library(Target::cpu, module.getContext());
  for (size_t next = 0; next < reached.size(); ++next) {
    GlobalValue* global = reached.begin()[next].first;
    const std::string problem =
        is_external(*global) || is_device_global(*global) ? "" : problem_with(*global, *library);
    if (!problem.empty()) reject_use(*global, reached, problem);
    for (GlobalValue* named : referenced_globals(*global)) reached.insert({named, global});
  }

  erase_globals(module, [&](GlobalValue& global) { return reached.contains(&global); });
  for (const auto& [global, user] : drop_begin(reached, roots)) {
    if (!global->isDeclaration() && global->getAddressSpace() != kSharedAddressSpace) make_internal(*global);
  }
  declare_local_memory(module);
}

}  // namespace heddle::compiler
