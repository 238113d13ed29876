; Each value is uniform, strided along the row, or varying.
; RUN: heddle-kernelc opt --passes=print-shapes --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: ; %flipped: uniform
; CHECK: ; %triple: strided 3
; CHECK: ; %address: strided 12
; CHECK: ; %loaded: varying
; CHECK: ; %same: uniform
define ptx_kernel void @kernel(ptr %in) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %block = call i32 @__heddle_block_id_x()
  %flipped = xor i32 %block, 1
  %triple = mul nsw i32 %id, 3
  %wide_triple = sext i32 %triple to i64
  %address = getelementptr i32, ptr %in, i64 %wide_triple
  %loaded = load i32, ptr %address
  %same = load i32, ptr %in
  ret void
}

declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_block_id_x()
