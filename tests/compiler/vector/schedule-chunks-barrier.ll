; A barrier ends a region, and a loaded value that outlives it waits in the chunk's frame.
; RUN: heddle-kernelc opt --passes=schedule-chunks --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[VALUE:%.*]] = load <8 x i32>
; CHECK: store <8 x i32> [[VALUE]], ptr
; CHECK-NOT: call void @__heddle_barrier
; CHECK: load <8 x i32>
; CHECK-NOT: call void @__heddle_barrier
; CHECK: "heddle-frame"
define ptx_kernel void @kernel(ptr %in, ptr %out) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %wide_id = sext i32 %id to i64
  %from = getelementptr i32, ptr %in, i64 %wide_id
  %value = load i32, ptr %from
  call void @__heddle_barrier()
  %to = getelementptr i32, ptr %out, i64 %wide_id
  store i32 %value, ptr %to
  ret void
}

declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent
