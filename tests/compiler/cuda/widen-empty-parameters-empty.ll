; An empty struct gets one byte, and any other keeps its type.
; RUN: heddle-kernelc opt --passes=widen-empty-parameters --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr byval([1 x i8]) %empty, ptr byval({ i32 }) %full)
define ptx_kernel void @kernel(ptr byval({}) %empty, ptr byval({ i32 }) %full) {
  ret void
}
