; Where threads meet, only a pointer that is never written through keeps its promise.
; RUN: heddle-kernelc opt --passes=weaken-restrict --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr noalias {{[^,]*}}%in, ptr
; CHECK-NOT: noalias
; CHECK-SAME: %out)
define ptx_kernel void @kernel(ptr noalias %in, ptr noalias %out) {
  %value = load i32, ptr %in
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  store i32 %value, ptr %out
  ret void
}
