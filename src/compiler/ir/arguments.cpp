#include "compiler/ir/arguments.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;

std::vector<ParameterInfo> parameter_layout(const Function& kernel) {
  constexpr uint64_t kMaxBytes = 1 << 20;
  const DataLayout& layout = kernel.getDataLayout();
  std::vector<ParameterInfo> parameters;
  uint64_t end = 0;
  for (const Argument& argument : kernel.args()) {
    const bool by_value = argument.hasByValAttr();
    Type* type = by_value ? argument.getParamByValType() : argument.getType();
    const Align alignment =
        std::max(layout.getABITypeAlign(type), by_value ? argument.getParamAlign().valueOrOne() : Align());
    const uint64_t offset = alignTo(end, alignment);
    end = offset + layout.getTypeAllocSize(type);
    if (end > kMaxBytes) {
      fail(Status::compile_failed, "error: the arguments of the kernel {} take more than {} MiB",
           demangle(kernel.getName()), kMaxBytes >> 20);
    }
    parameters.push_back({uint32_t(offset), uint32_t(end - offset), !by_value && type->isPointerTy()});
  }
  return parameters;
}

void bind_shared_parameters(Function& kernel, const std::vector<uint32_t>& indices) {
  if (indices.empty()) return;
  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstInsertionPt());
  auto* region = new GlobalVariable(*kernel.getParent(), ArrayType::get(builder.getInt8Ty(), 0), false,
                                    GlobalValue::ExternalLinkage, nullptr, "heddle_dynamic_shared", nullptr,
                                    GlobalValue::NotThreadLocal, kSharedAddressSpace);
  region->setAlignment(Align(128));
  const std::vector<ParameterInfo> parameters = parameter_layout(kernel);
  for (const uint32_t index : indices) {
    if (index >= parameters.size() || !parameters[index].is_pointer) {
      fail(Status::compile_failed, "error: parameter {} is given shared memory, but is not a pointer", index);
    }
    Argument* parameter = kernel.getArg(index);
    kernel.setAttributes(kernel.getAttributes().removeParamAttributes(kernel.getContext(), index));
    Value* offset = builder.CreatePtrToInt(parameter, builder.getInt64Ty());
    Value* address = builder.CreatePtrAdd(builder.CreateAddrSpaceCast(region, parameter->getType()), offset);
    parameter->replaceUsesWithIf(address, [&](Use& use) { return use.getUser() != offset; });
  }
}

}  // namespace heddle::compiler
