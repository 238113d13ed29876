; PTX has no parameter of size 0, which a struct that holds only an array of length 0 would be.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: .b8 mark_param_0[1]
define ptx_kernel void @mark(ptr byval({[0 x i32]}) align 4 %nothing, ptr %out) {
  store i32 1, ptr %out
  ret void
}
