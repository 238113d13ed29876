; Loads of neighbouring members of each thread's struct become one load.
; RUN: heddle-kernelc opt --passes=group-members --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[BOTH:%.*]] = load <2 x float>
; CHECK: [[X:%.*]] = extractelement <2 x float> [[BOTH]], i64 0
; CHECK: [[Y:%.*]] = extractelement <2 x float> [[BOTH]], i64 1
; CHECK: fsub float [[X]], [[Y]]
define ptx_kernel void @kernel(ptr %points) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %wide_id = sext i32 %id to i64
  %x_at = getelementptr { float, float }, ptr %points, i64 %wide_id
  %y_at = getelementptr i8, ptr %x_at, i64 4
  %x = load float, ptr %x_at
  %y = load float, ptr %y_at
  %difference = fsub float %x, %y
  ret void
}

declare i32 @__heddle_thread_id_x()
