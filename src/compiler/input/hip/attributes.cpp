#include "compiler/input/hip/attributes.h"

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;

void drop_front_end_choices(Module& module) {
  for (Function& function : module) {
    for (const char* name : {"target-cpu", "target-features", "frame-pointer"}) function.removeFnAttr(name);
    // The second argument of __launch_bounds__ is a number of waves for each of AMD's SIMDs. NVPTX would take it as a
    // number of blocks for each SM, and leave the kernel a fraction of the registers that it was tuned for.
    function.removeFnAttr("nvvm.minctasm");
    // These would spread to all code that is inlined. Each operation has fast-math flags of its own that say the same.
    for (const char* name : {"no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math"})
      function.removeFnAttr(name);
    for (const auto kind : {Attribute::OptimizeNone, Attribute::NoInline, Attribute::AlwaysInline, Attribute::MinSize,
                            Attribute::OptimizeForSize}) {
      function.removeFnAttr(kind);
    }
  }
}

void allow_undefined_shuffle_values(Module& module) {
  constexpr unsigned kValue = 1;
  for (CallInst* call : calls_to(module, kShuffle)) {
    call->removeParamAttr(kValue, Attribute::NoUndef);
    call->removeRetAttr(Attribute::NoUndef);
    call->getCalledFunction()->removeParamAttr(kValue, Attribute::NoUndef);
    call->getCalledFunction()->removeRetAttr(Attribute::NoUndef);
  }
}

}  // namespace heddle::compiler
