; A user's function that is named like one of the C library's is not taken for it.
; RUN: heddle-kernelc opt --passes=optimize-for-gpu --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call double @sqrt(double 4.0
define ptx_kernel void @kernel(ptr %out) {
  %root = call double @sqrt(double 4.0)
  store double %root, ptr %out
  ret void
}

declare double @sqrt(double)
