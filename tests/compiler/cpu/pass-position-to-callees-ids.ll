; A callee gets its thread's ids as parameters, and only the thread's function asks for them.
; RUN: heddle-kernelc opt --passes=pass-position-to-callees --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: define internal i32 @row(i32 %0, i32 [[Y:%1]], i32 %2, i32 %3, ptr %4)
; CHECK-NEXT: ret i32 [[Y]]
define internal i32 @row() {
  %y = call i32 @__heddle_thread_id_y()
  ret i32 %y
}

; CHECK-LABEL: @kernel(
; CHECK: [[OWN:%.*]] = call i32 @__heddle_thread_id_y()
; CHECK: call i32 @row(i32 %{{[0-9]+}}, i32 [[OWN]],
define ptx_kernel void @kernel() {
  %row = call i32 @row()
  ret void
}

declare i32 @__heddle_thread_id_y()
