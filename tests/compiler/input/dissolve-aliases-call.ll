; A call through an alias becomes a direct call, and the alias stays for other modules.
; RUN: heddle-kernelc opt --passes=dissolve-aliases --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @complete = alias void (), ptr @base
@complete = alias void (), ptr @base

define void @base() {
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK-NEXT: call void @base()
define ptx_kernel void @kernel() {
  call void @complete()
  ret void
}
