; Positions that the block's shape fixes become constants, and the others get their ranges.
; RUN: heddle-kernelc opt --passes=make-thread-function --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[X:%.*]] = call range(i32 0, 64) i32 @__heddle_thread_id_x()
; CHECK-NEXT: call void @use(i32 [[X]], i32 0, i32 64, i32 32)
define ptx_kernel void @kernel() {
  %x = call i32 @__heddle_thread_id_x()
  %y = call i32 @__heddle_thread_id_y()
  %size = call i32 @__heddle_block_size_x()
  %warp = call i32 @__heddle_warp_size()
  call void @use(i32 %x, i32 %y, i32 %size, i32 %warp)
  ret void
}

declare void @use(i32, i32, i32, i32)
declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_thread_id_y()
declare i32 @__heddle_block_size_x()
declare i32 @__heddle_warp_size()
