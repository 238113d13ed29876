; A relaxed fence goes, and one whose order and scope are not constants is the strongest.
; RUN: heddle-kernelc opt --passes=lower-atomics --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: fence seq_cst
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(i32 %order, i32 %scope) {
  call void @__heddle_fence(i32 0, i32 3)
  call void @__heddle_fence(i32 %order, i32 %scope)
  ret void
}

declare void @__heddle_fence(i32, i32)
