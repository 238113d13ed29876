; A thread's id is its chunk's first plus its column. When threads fill the chunks, no lane is padding.
; RUN: heddle-kernelc opt --passes=apply-layout --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[CHUNK:%.*]] = call i32 @heddle.chunk()
; CHECK-DAG: [[COLUMN:%.*]] = call i32 @heddle.column()
; CHECK-DAG: [[FIRST:%.*]] = mul i32 [[CHUNK]], 8
; CHECK: [[ID:%.*]] = add i32 [[FIRST]], [[COLUMN]]
; CHECK: br i1 true, label %body, label %padding
; CHECK: store i32 [[ID]], ptr
define ptx_kernel void @kernel(ptr %out) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  store i32 %id, ptr %out
  ret void
}

declare i32 @__heddle_thread_id_x()
