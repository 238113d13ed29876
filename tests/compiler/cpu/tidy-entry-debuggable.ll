; A kernel that a debugger can stop in keeps even the code that has no effect.
; RUN: heddle-kernelc opt --passes=tidy-entry --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %dead = add i32 %value, 1
define ptx_kernel void @kernel(i32 %value) noinline optnone {
  %dead = add i32 %value, 1
  ret void
}
