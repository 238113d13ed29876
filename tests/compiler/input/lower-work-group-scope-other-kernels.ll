; A kernel that is not hierarchical keeps its locals and its barriers.
; RUN: heddle-kernelc opt --passes=lower-work-group-scope --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: %variable = alloca i32
; CHECK-NEXT: call void @__heddle_barrier()
; CHECK-NEXT: ret void
define ptx_kernel void @kernel() {
  %variable = alloca i32
  call void @__heddle_barrier()
  ret void
}

declare void @__heddle_barrier() convergent
