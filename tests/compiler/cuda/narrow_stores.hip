// A store of a number's low bits gets a register of its own width.
// RUN: %compile --sm=90 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: { .reg .b32 %low0; cvt.u32.u64 %low0, %rd{{[0-9]+}}; st.global.b32 [%rd{{[0-9]+}}], %low0; }
// CHECK: { .reg .b16 %low0; cvt.u16.u32 %low0, %r{{[0-9]+}}; st.global.b8 [%rd{{[0-9]+}}], %low0; }
__global__ void low_bits(double wide, float narrow, int* word, char* byte) {
  *word = __double2loint(wide * 3);
  *byte = static_cast<char>(__float_as_int(narrow * 3));
}
