; A store between two loads may change what the second reads, so they stay apart.
; RUN: heddle-kernelc opt --passes=group-members --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %x = load float
; CHECK-NEXT: store float %x
; CHECK-NEXT: %y = load float
define ptx_kernel void @kernel(ptr %points, ptr %out) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %wide_id = sext i32 %id to i64
  %x_at = getelementptr { float, float }, ptr %points, i64 %wide_id
  %y_at = getelementptr i8, ptr %x_at, i64 4
  %x = load float, ptr %x_at
  store float %x, ptr %out
  %y = load float, ptr %y_at
  ret void
}

declare i32 @__heddle_thread_id_x()
