// What no device can do is refused when the file is built, with its place.
// RUN: not hipcc -w --genco -DODD %s -o %t.co 2>&1 | FileCheck %s --check-prefix=ODD
// RUN: not hipcc -w --genco -DBUILTIN %s -o %t.co 2>&1 | FileCheck %s --check-prefix=BUILTIN
// RUN: not hipcc -w --genco -DNUMBERED %s -o %t.co 2>&1 | FileCheck %s --check-prefix=NUMBERED
// RUN: not hipcc -w --genco -DSPACE= %s -o %t.co 2>&1 | FileCheck %s --check-prefix=ALIGNED
// RUN: not hipcc -w --genco -DSPACE=__shared__ %s -o %t.co 2>&1 | FileCheck %s --check-prefix=ALIGNED
#include <hip/hip_runtime.h>

struct Rgb {
  char parts[3];
};

__global__ void refused(Rgb* odd, void** out) {
#if defined(ODD)
  // ODD: refusals.hip:[[@LINE+1]]:{{.*}} error: an atomic operation must be on 1, 2, 4, 8 or 16 bytes
  __atomic_load(odd, odd + 1, __ATOMIC_RELAXED);
#elif defined(BUILTIN)
  // BUILTIN: refusals.hip:[[@LINE+1]]:{{.*}} error: a kernel cannot use the built-in operation llvm.eh.unwind.init
  __builtin_unwind_init();
#elif defined(NUMBERED)
  // NUMBERED: refusals.hip:[[@LINE+1]]:{{.*}} error: there is no address space 256
  *(__attribute__((address_space(256))) int*)odd = 1;
#elif defined(SPACE)
  // ALIGNED: refusals.hip:{{[0-9]+}}:{{.*}} error: {{.*}} can be aligned to 65536 bytes at most
  SPACE char vast __attribute__((aligned(1 << 17)));
  *out = &vast;
#endif
}
