; A call of a function as if it had another type fails the launch, if it is ever made.
; RUN: heddle-kernelc opt --passes=lower-traps %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i32 @takes_one(i32)

; CHECK: call void @heddle_cpu_abort
; CHECK-NEXT: ret i32 0
define i32 @passes_two() {
  %result = call i32 @takes_one(i32 1, i32 2)
  ret i32 %result
}
