; A mask that names some lanes stays as it is.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: shfl.sync.idx.b32 {{.*}}, 31, 255;
define ptx_kernel void @named(ptr %out, i32 %value) {
  %other = call i32 @__heddle_shuffle(i64 255, i32 %value, i32 1)
  store i32 %other, ptr %out
  ret void
}

declare i32 @__heddle_shuffle(i64, i32, i32) convergent
