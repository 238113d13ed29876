; A call through a pointer becomes a switch over the numbered functions of its type, and any other value traps.
; RUN: heddle-kernelc opt --passes=expand-indirect-calls --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: switch i64 %{{.*}}, label %unknown_function [
; CHECK-NEXT: i64 16, label %call
; CHECK-NEXT: ]
; CHECK: unknown_function:
; CHECK-NEXT: call void @llvm.trap()
; CHECK: call:
; CHECK-NEXT: call i32 @fitting(i32 5)
define ptx_kernel void @kernel(ptr %function, ptr %out) {
  %result = call i32 %function(i32 5)
  store i32 %result, ptr %out
  ret void
}

declare i32 @fitting(i32) "heddle-address"="16"
declare i32 @of_another_type(float) "heddle-address"="32"
declare i32 @never_taken(i32)
