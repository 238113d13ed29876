; Conversions of 128-bit integers are done in place, since a GPU has no library for them.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s --implicit-check-not=call
target triple = "nvptx64-nvidia-cuda"

; CHECK: .entry convert
define ptx_kernel void @convert(ptr %real_out, ptr %whole_out, i128 %whole, double %real) {
  %as_real = sitofp i128 %whole to double
  store double %as_real, ptr %real_out
  %as_whole = fptosi double %real to i128
  store i128 %as_whole, ptr %whole_out
  ret void
}
