; One row without a loop is a plain stream, which the CPU follows by itself.
; RUN: heddle-kernelc opt --passes=prefetch-next-block --block=16 --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=@llvm.prefetch
target triple = "nvptx64-nvidia-cuda"

; CHECK: load float, ptr %address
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
