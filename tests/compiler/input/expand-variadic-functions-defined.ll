; A variadic function takes its further arguments through a pointer.
; RUN: heddle-kernelc opt --passes=expand-variadic-functions --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-DAG: define internal i32 @first(i32 %count, ptr
define internal i32 @first(i32 %count, ...) {
  ret i32 %count
}

; CHECK-DAG: store i32 42, ptr
; CHECK-DAG: call i32 @first(i32 1, ptr
define ptx_kernel void @kernel() {
  %result = call i32 (i32, ...) @first(i32 1, i32 42)
  ret void
}
