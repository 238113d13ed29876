; The maths library's tables are read from global memory, since lanes index them differently.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s --implicit-check-not=.const
target triple = "nvptx64-nvidia-cuda"

; CHECK: ld.global.nc
define ptx_kernel void @root(ptr %out, double %x) {
  %root = call double @__ocml_cbrt_f64(double %x)
  store double %root, ptr %out
  ret void
}

declare double @__ocml_cbrt_f64(double)
