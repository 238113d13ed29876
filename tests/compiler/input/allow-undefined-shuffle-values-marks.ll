; The value and the result of a shuffle may be undefined, but its mask and its source lane may not.
; RUN: heddle-kernelc opt --passes=allow-undefined-shuffle-values --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call i32 @__heddle_shuffle(i64 noundef 0, i32 %value, i32 noundef 1)
; CHECK: declare i32 @__heddle_shuffle(i64 noundef, i32, i32 noundef)
define ptx_kernel void @kernel(i32 %value) {
  %moved = call noundef i32 @__heddle_shuffle(i64 noundef 0, i32 noundef %value, i32 noundef 1)
  ret void
}

declare noundef i32 @__heddle_shuffle(i64 noundef, i32 noundef, i32 noundef)
