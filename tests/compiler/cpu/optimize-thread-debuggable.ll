; A kernel that a debugger can stop in keeps its variables in memory.
; RUN: heddle-kernelc opt --passes=optimize-thread --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %local = alloca i32
; CHECK-NEXT: store i32 1, ptr %local
define ptx_kernel void @kernel() noinline optnone {
  %local = alloca i32
  store i32 1, ptr %local
  ret void
}
