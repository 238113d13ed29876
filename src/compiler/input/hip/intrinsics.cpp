#include "compiler/input/hip/intrinsics.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IntrinsicInst.h>

namespace heddle::compiler {
using namespace llvm;
namespace {

// Names without "llvm." and without their types. tests/compiler/common/operations.py compiles these for each
// target.

constexpr StringLiteral kHints =
    "allow.runtime.check assume dbg.assign dbg.declare dbg.label dbg.value donothing expect expect.with.probability "
    "experimental.noalias.scope.decl invariant.end invariant.start is.constant launder.invariant.group lifetime.end "
    "lifetime.start objectsize prefetch sideeffect strip.invariant.group";

constexpr StringLiteral kOnIntegers =
    "abs bitreverse bswap clmul ctlz ctpop cttz fshl fshr sadd.sat sadd.with.overflow scmp smax smin "
    "smul.with.overflow sshl.sat ssub.sat ssub.with.overflow uadd.sat uadd.with.overflow ucmp umax umin "
    "umul.with.overflow ushl.sat usub.sat usub.with.overflow";

constexpr StringLiteral kOnReals =
    "arithmetic.fence ceil copysign fabs floor fma fmuladd fptosi.sat fptoui.sat is.fpclass maximum maximumnum maxnum "
    "minimum minimumnum minnum nearbyint rint round roundeven sqrt trunc";

constexpr StringLiteral kOnVectors =
    "experimental.vector.compress masked.compressstore masked.expandload masked.gather masked.load masked.scatter "
    "masked.store vector.reduce.add vector.reduce.and vector.reduce.fadd vector.reduce.fmax vector.reduce.fmaximum "
    "vector.reduce.fmin vector.reduce.fminimum vector.reduce.fmul vector.reduce.mul vector.reduce.or "
    "vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin vector.reduce.xor";

constexpr StringLiteral kOnMemory = "memcpy memcpy.inline memmove memset memset.inline ptrmask stackrestore stacksave";

constexpr StringLiteral kTraps = "debugtrap trap ubsantrap";

/// link_device_library turns these into calls of the maths library.
constexpr StringLiteral kRedirected =
    "acos asin atan atan2 cos cosh exp exp10 exp2 ldexp log log10 log2 pow powi sin sinh tan tanh";

/// expand_intrinsics rewrites these.
constexpr StringLiteral kExpanded =
    "addressofreturnaddress annotation canonicalize clear_cache fake.use frameaddress get.rounding llrint llround "
    "lrint lround matrix.column.major.load matrix.column.major.store matrix.multiply matrix.transpose modf "
    "ptr.annotation readcyclecounter readsteadycounter returnaddress sincos sincospi stackaddress va_copy va_end "
    "var.annotation";

}  // namespace

bool is_portable_intrinsic(const CallInst& call) {
  static const StringSet<> portable = [] {
    StringSet<> names;
    for (const StringRef list :
         {kHints, kOnIntegers, kOnReals, kOnVectors, kOnMemory, kTraps, kRedirected, kExpanded}) {
      for (const StringRef name : split(list, ' ')) names.insert("llvm." + name.str());
    }
    return names;
  }();
  const Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::not_intrinsic) return false;
  if (id == Intrinsic::frexp) return !call.getArgOperand(0)->getType()->isVectorTy();
  return isa<ConstrainedFPIntrinsic>(call) || portable.contains(Intrinsic::getBaseName(id));
}

}  // namespace heddle::compiler
