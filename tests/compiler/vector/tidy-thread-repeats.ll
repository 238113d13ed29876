; Repeated and dead values go, and the arithmetic keeps the form that the layout gave it.
; RUN: heddle-kernelc opt --passes=tidy-thread --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: %first = mul i32 %chunk, 8
; CHECK-NEXT: %sum = add i32 %first, %first
; CHECK-NEXT: store
define ptx_kernel void @kernel(i32 %chunk, ptr %out) {
  %first = mul i32 %chunk, 8
  %second = mul i32 %chunk, 8
  %dead = add i32 %chunk, 1
  %sum = add i32 %first, %second
  store i32 %sum, ptr %out
  ret void
}
