; Where threads never meet, a pointer that is written through keeps its promise too.
; RUN: heddle-kernelc opt --passes=weaken-restrict --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr noalias {{.*}}%out)
define ptx_kernel void @kernel(ptr noalias %out) {
  store i32 1, ptr %out
  ret void
}
