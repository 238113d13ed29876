#include "compiler/cuda/services.h"

#include <llvm/IR/InlineAsm.h>

#include "compiler/ir/bitcode.h"
#include "compiler/ir/helpers.h"
#include "compiler/link/device_library.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

constexpr std::pair<StringLiteral, StringLiteral> kPrinting[] = {{"vprintf", "__heddle_cuda_print"},
                                                                 {"__assertfail", "__heddle_cuda_assert_fail"}};

bool is_image_access(const CallInst* call) {
  const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
  return assembly != nullptr && any_of(ArrayRef<StringRef>{"tex.", "tld4.", "suld.", "sust."},
                                       [&](StringRef opcode) { return assembly->getAsmString().contains(opcode); });
}

}  // namespace

CudaNeeds link_services(Module& module) {
  CudaNeeds needs{.heap = !calls_to(module, "malloc").empty() || !calls_to(module, "free").empty(),
                  .images = any_of(instructions_of<CallInst>(module), is_image_access)};
  for (const auto& [drivers, own] : kPrinting) {
    if (calls_to(module, drivers).empty()) continue;
    module.getFunction(drivers)->setName(own);
    needs.printing = true;
  }
  if (!needs.printing) return needs;

  link_into(module, open_device_library(Target::cuda, module.getContext()), /*only_needed=*/true);
  for (const auto& [drivers, own] : kPrinting) {
    if (Function* function = module.getFunction(own)) function->setLinkage(GlobalValue::InternalLinkage);
  }
  return needs;
}

}  // namespace heddle::compiler::cuda
