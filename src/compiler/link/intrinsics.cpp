#include "compiler/link/intrinsics.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"
#include "compiler/link/device_library.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

Value* build_pair(IRBuilder<>& builder, Type* type, Value* first, Value* second) {
  return builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(type), first, 0), second, 1);
}

Value* expand_modf(IRBuilder<>& builder, Type* pair, Value* x) {
  Value* whole = builder.CreateUnaryIntrinsic(Intrinsic::trunc, x);
  // For an infinity, x - trunc(x) would be NaN instead of zero.
  Value* fraction = builder.CreateSelect(builder.CreateFCmpOEQ(x, whole), ConstantFP::getZero(x->getType()),
                                         builder.CreateFSub(x, whole));
  return build_pair(builder, pair, builder.CreateCopySign(fraction, x), whole);
}

Value* expand_frexp(IRBuilder<>& builder, Type* pair, Value* x) {
  BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  Value* place = IRBuilder<>(&entry, entry.begin()).CreateAlloca(builder.getInt32Ty());
  Value* fraction = call_maths(builder, "frexp", x->getType(), {x, place});
  Value* exponent = builder.CreateLoad(builder.getInt32Ty(), place);
  return build_pair(builder, pair, fraction, builder.CreateSExtOrTrunc(exponent, pair->getStructElementType(1)));
}

void expand(IntrinsicInst& call) {
  IRBuilder<> builder(&call);
  Type* type = call.getType();
  Value* x = call.arg_empty() ? nullptr : call.getArgOperand(0);
  const auto unary = [&](Intrinsic::ID id) { return builder.CreateUnaryIntrinsic(id, x); };
  const auto maths = [&](StringRef name) { return call_maths(builder, name, x->getType(), {x}); };
  const auto service = [&](StringRef name) {
    return builder.CreateCall(call.getModule()->getOrInsertFunction(name, type));
  };
  switch (call.getIntrinsicID()) {
    case Intrinsic::modf:
      return replace(&call, expand_modf(builder, type, x));
    case Intrinsic::frexp:
      return replace(&call, expand_frexp(builder, type, x));
    case Intrinsic::sincos: {
      Value* sine = maths("sin");
      return replace(&call, build_pair(builder, type, sine, maths("cos")));
    }
    case Intrinsic::sincospi: {
      Value* sine = maths("sinpi");
      return replace(&call, build_pair(builder, type, sine, maths("cospi")));
    }
    case Intrinsic::lrint:
    case Intrinsic::llrint:
      return replace(&call, builder.CreateFPToSI(unary(Intrinsic::rint), type));
    case Intrinsic::lround:
    case Intrinsic::llround:
      return replace(&call, builder.CreateFPToSI(unary(Intrinsic::round), type));
    case Intrinsic::canonicalize:
      return replace(&call, builder.CreateFMul(x, ConstantFP::get(type, 1)));
    case Intrinsic::get_rounding:
      return replace(&call, ConstantInt::get(type, static_cast<int>(RoundingMode::NearestTiesToEven)));
    case Intrinsic::readcyclecounter:
      return replace(&call, service("__heddle_clock"));
    case Intrinsic::readsteadycounter:
      return replace(&call, service("__heddle_wall_clock"));
    // A kernel has no real stack frames, and these builtins may return null for "unknown".
    case Intrinsic::addressofreturnaddress:
    case Intrinsic::frameaddress:
    case Intrinsic::returnaddress:
    case Intrinsic::stackaddress:
      return replace(&call, Constant::getNullValue(type));
    // In device code a va_list is one pointer, even on a CPU.
    case Intrinsic::vacopy:
      builder.CreateStore(builder.CreateLoad(builder.getPtrTy(), call.getArgOperand(1)), x);
      return replace(&call, nullptr);
    case Intrinsic::annotation:
    case Intrinsic::ptr_annotation:
      return replace(&call, x);
    case Intrinsic::clear_cache:
    case Intrinsic::fake_use:
    case Intrinsic::vaend:
    case Intrinsic::var_annotation:
      return replace(&call, nullptr);
    default:
      return;
  }
}

}  // namespace

void expand_intrinsics(Module& module, LlvmPasses& passes) {
  if (any_of(module, [](const Function& function) { return function.getName().starts_with("llvm.matrix."); }))
    passes.run(module, "function(lower-matrix-intrinsics<minimal>)");
  for (IntrinsicInst* call : instructions_of<IntrinsicInst>(module)) expand(*call);
}

}  // namespace heddle::compiler
