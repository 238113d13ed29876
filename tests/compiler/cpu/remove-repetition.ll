; Repeated loads of the context go.
; RUN: heddle-kernelc opt --passes=remove-repetition --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: %first = load i32, ptr %context
; CHECK-NEXT: %sum = add i32 %first, %first
define ptx_kernel void @kernel(ptr %context, ptr %out) {
  %first = load i32, ptr %context
  %second = load i32, ptr %context
  %sum = add i32 %first, %second
  store i32 %sum, ptr %out
  ret void
}
