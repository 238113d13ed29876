// HEDDLE_SAVE_IR has a program leave a file for each kernel that it compiles, which holds all that `opt` needs.
// RUN: rm -rf "%t" && mkdir "%t" && cd "%t" && hipcc "%s" $LDFLAGS -o program
// RUN: env HEDDLE_CACHE_DIR="%t/cache" HEDDLE_CPU_ISA=sse2 HEDDLE_SAVE_IR="saved/in depth" ./program
// RUN: ls "saved/in depth" | count 1
// RUN: heddle-kernelc opt "saved/in depth"/*.ll | FileCheck "%s"
// CHECK: define internal void @number(ptr
// CHECK: store <4 x i32>
// CHECK: "heddle-block"="64,1,1"
//
// A folder that cannot be made is reported.
// RUN: env HEDDLE_CACHE_DIR="%t/empty" HEDDLE_SAVE_IR=program/saved not ./program 2>&1 | %check REFUSED
// REFUSED: cannot write program/saved/{{.*}}.ll: Not a directory
#include <hip/hip_runtime.h>

extern "C" __global__ void number(unsigned* out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  unsigned* out = nullptr;
  if (hipMallocManaged(&out, 64 * sizeof *out) != hipSuccess) return 1;
  number<<<1, 64>>>(out);
  const bool is_right = hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess && out[63] == 63;
  return hipFree(out) == hipSuccess && is_right ? 0 : 1;
}
