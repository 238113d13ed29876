; Positions and arguments become loads through the context that the back end passes.
; RUN: heddle-kernelc opt --passes=bind-context --scalar --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=@heddle.arguments
target triple = "nvptx64-nvidia-cuda"

; CHECK: define void @kernel(ptr %0)
; CHECK-NOT: call
; CHECK: [[ID:%.*]] = load i32, ptr %{{.*}}, !invariant.load
; CHECK-NOT: call
; CHECK: store i32 [[ID]], ptr
define ptx_kernel void @kernel(ptr %out) {
  %id = call i32 @__heddle_thread_id_x()
  store i32 %id, ptr %out
  ret void
}

declare i32 @__heddle_thread_id_x()
