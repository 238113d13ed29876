; Code that must round alike for every shape does not learn its own from make-thread-function, but afterwards.
; RUN: heddle-kernelc opt --passes=make-thread-function --block=64 --isa=avx2 "%s" | FileCheck "%s" --check-prefix=EARLY
; RUN: heddle-kernelc opt --passes=make-thread-function,bind-block-shape --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; EARLY: call range(i32 0, 1024) i32 @__heddle_thread_id_x()
; EARLY: call range(i32 1, 1025) i32 @__heddle_block_size_x()
; CHECK: [[X:%.*]] = call range(i32 0, 64) i32 @__heddle_thread_id_x()
; CHECK-NEXT: call void @use(i32 [[X]], i32 64)
define ptx_kernel void @kernel() "heddle-rounds-alike"="1" {
  %x = call i32 @__heddle_thread_id_x()
  %size = call i32 @__heddle_block_size_x()
  call void @use(i32 %x, i32 %size)
  ret void
}

declare void @use(i32, i32)
declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_block_size_x()
