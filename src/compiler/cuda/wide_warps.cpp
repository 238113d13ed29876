#include "compiler/cuda/wide_warps.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "abi/cuda_kernel.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

Value* build_thread_number(IRBuilder<>& builder) {
  const auto read = [&](Intrinsic::ID id) { return builder.CreateIntrinsic(id, {}); };
  const auto step = [&](Value* outer, Intrinsic::ID size, Intrinsic::ID index) {
    Value* start = builder.CreateMul(outer, read(size));
    return builder.CreateAdd(start, read(index));
  };
  Value* row = step(read(Intrinsic::nvvm_read_ptx_sreg_tid_z), Intrinsic::nvvm_read_ptx_sreg_ntid_y,
                    Intrinsic::nvvm_read_ptx_sreg_tid_y);
  return step(row, Intrinsic::nvvm_read_ptx_sreg_ntid_x, Intrinsic::nvvm_read_ptx_sreg_tid_x);
}

}  // namespace

void bind_wide_warps(Module& module, unsigned warp_size) {
  if (warp_size == heddle::cuda::kWarpSize) return;
  for (CallInst* call : calls_to(module, kWarpSize)) replace(call, ConstantInt::get(call->getType(), warp_size));
  // From the library's ballot, LLVM would learn that the upper 32 bits are zero.
  if (Function* ballot = module.getFunction(kBallot)) {
    ballot->deleteBody();
    ballot->removeRetAttr(Attribute::Range);
  }

  // Analyses know the lane id by name, so its calls stay.
  Function* lane_id = module.getFunction(kLaneId);
  if (lane_id == nullptr) return;
  lane_id->dropAllReferences();
  lane_id->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, warp_size)));
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", lane_id));
  builder.CreateRet(builder.CreateAnd(build_thread_number(builder), warp_size - 1));
}

}  // namespace heddle::compiler::cuda
