; Without barriers, a block is one loop over its chunks.
; RUN: heddle-kernelc opt --passes=schedule-chunks --block=64 --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=heddle-frame
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[CHUNK:%.*]] = phi i32 [ 0,
; CHECK: store <8 x i32>
; CHECK: [[NEXT:%.*]] = add nuw i32 [[CHUNK]], 1
; CHECK-NEXT: icmp ult i32 [[NEXT]], 8
define ptx_kernel void @kernel(ptr %out) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %wide_id = sext i32 %id to i64
  %address = getelementptr i32, ptr %out, i64 %wide_id
  store i32 %id, ptr %address
  ret void
}

declare i32 @__heddle_thread_id_x()
