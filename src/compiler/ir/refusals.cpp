#include "compiler/ir/refusals.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/llvm_passes.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kRefused = "heddle-refused";
constexpr StringLiteral kNeedsAddress = "heddle-needs-address";

using Globals = SetVector<GlobalValue*>;

Globals reached_from(GlobalValue* root) {
  Globals reached(&root, &root + 1);
  for (size_t next = 0; next < reached.size(); ++next) reached.insert_range(referenced_globals(*reached[next]));
  return reached;
}

/// Whether the value is computed only from constants, ids and a kernel's integer parameters.
bool is_bare_number(const Value* value) {
  SetVector<const Value*> sources(&value, &value + 1);
  for (size_t next = 0; next < sources.size(); ++next) {
    const Value* source = sources[next];
    const auto* parameter = dyn_cast<Argument>(source);
    if (source->getType()->isPointerTy() || (parameter != nullptr && !is_kernel(*parameter->getParent()))) return false;
    if (const auto* call = dyn_cast<CallInst>(source)) {
      if (!isa<IntrinsicInst>(call) && !is_position(callee_name(*call))) return false;
      sources.insert(call->arg_begin(), call->arg_end());
    } else if (const auto* user = dyn_cast<User>(source)) {
      sources.insert_range(user->operand_values());
    }
  }
  return true;
}

void optimize(Module& copy, const DenseSet<const Value*>& kernels, unsigned warp_size) {
  StripDebugInfo(copy);
  for (Function& function : copy) {
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::NoInline);
    if (function.isDeclaration()) continue;
    function.setComdat(nullptr);
    function.setLinkage(kernels.contains(&function) ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
  }
  if (warp_size != 0) {
    for (CallInst* call : calls_to(copy, kWarpSize)) replace(call, ConstantInt::get(call->getType(), warp_size));
  }
  LlvmPasses().run(copy, "default<O2>");
}

}  // namespace

void mark_refused(CallInst& call, StringRef reason) {
  call.addFnAttr(Attribute::get(call.getContext(), kRefused, reason));
}

void mark_needs_address(CallInst& call, StringRef reason) {
  call.addFnAttr(Attribute::get(call.getContext(), kNeedsAddress, reason));
}

bool is_refused(const CallInst& call) { return call.getAttributes().hasFnAttr(kRefused); }

std::optional<Refusal> find_reached_refusal(Module& module, unsigned warp_size) {
  std::vector<CallInst*> calls = instructions_of<CallInst>(module);
  std::erase_if(calls, [](const CallInst* call) { return !is_refused(*call) && !call->hasFnAttr(kNeedsAddress); });
  if (calls.empty()) return std::nullopt;

  std::vector<Function*> suspects;
  DenseSet<const GlobalValue*> needed;
  for (Function* kernel : make_pointer_range(module)) {
    if (!is_kernel(*kernel)) continue;
    const Globals reached = reached_from(kernel);
    if (none_of(calls, [&](CallInst* call) { return reached.contains(call->getFunction()); })) continue;
    suspects.push_back(kernel);
    needed.insert_range(reached);
  }
  if (suspects.empty()) return std::nullopt;

  // In the copy, each marked call gets a function of its own, which the optimiser can neither drop nor merge.
  ValueToValueMapTy copies;
  const std::unique_ptr<Module> copy =
      CloneModule(module, copies, [&](const GlobalValue* global) { return needed.contains(global); });
  StringMap<const CallInst*> originals;
  for (const auto [index, call] : enumerate(calls)) {
    if (!needed.contains(call->getFunction())) continue;
    const std::string name = "heddle.refused." + std::to_string(index);
    auto* copied = cast<CallInst>(copies[call]);
    IRBuilder<> builder(copied);
    replace(copied, call_service(builder, name, copied->getType(), SmallVector<Value*>(copied->args())));
    originals[name] = call;
  }
  DenseSet<const Value*> roots;
  for (Function* kernel : suspects) roots.insert(copies[kernel]);
  optimize(*copy, roots, warp_size);

  for (Function* kernel : suspects) {
    for (const GlobalValue* global : reached_from(copy->getFunction(kernel->getName()))) {
      const CallInst* call = originals.lookup(global->getName());
      if (call == nullptr) continue;
      const auto has_bare_number = [](const User* copied) { return is_bare_number(copied->getOperand(0)); };
      if (is_refused(*call) || any_of(global->users(), has_bare_number))
        return Refusal{call, call->getFnAttr(is_refused(*call) ? kRefused : kNeedsAddress).getValueAsString().str(),
                       kernel};
    }
  }
  return std::nullopt;
}

void trap_refusals(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!is_refused(*call)) continue;
    IRBuilder<>(call).CreateIntrinsic(Intrinsic::trap, {});
    replace(call, call->use_empty() ? nullptr : Constant::getNullValue(call->getType()));
  }
}

}  // namespace heddle::compiler
