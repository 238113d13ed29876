; A module that defines no variadic function is left alone, so that a call of another file's can be refused.
; RUN: heddle-kernelc opt --passes=expand-variadic-functions --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call void (i32, ...) @elsewhere(i32 1, i32 42)
define ptx_kernel void @kernel() {
  call void (i32, ...) @elsewhere(i32 1, i32 42)
  ret void
}

declare void @elsewhere(i32, ...)
