; A block with several rows prefetches what the next block will read.
; RUN: heddle-kernelc opt --passes=prefetch-next-block --block=16,4 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[NEXT:%.*]] = getelementptr i8, ptr %address, i64 64
; CHECK-NEXT: call void @llvm.prefetch.p0(ptr [[NEXT]], i32 0, i32 2, i32 1)
; CHECK-NEXT: load float, ptr %address
define ptx_kernel void @kernel(ptr %in) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %block = call i32 @__heddle_block_id_x()
  %first = mul nsw i32 %block, 16
  %index = add nsw i32 %first, %id
  %wide_index = sext i32 %index to i64
  %address = getelementptr float, ptr %in, i64 %wide_index
  %value = load float, ptr %address
  ret void
}

declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_block_id_x()
