; The lanes' copies of an array are interleaved in the frame: an offset grows by the width, and then the lane is added.
; RUN: heddle-kernelc opt --passes=lower-private-memory --block=64 --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=alloca
target triple = "nvptx64-nvidia-cuda"

; CHECK: call ptr @heddle.frame()
; CHECK: [[OFFSET:%.*]] = mul i64 %{{.*}}, 8
; CHECK: [[ELEMENT:%.*]] = getelementptr i8, ptr %{{.*}}, i64 [[OFFSET]]
; CHECK: getelementptr i32, ptr [[ELEMENT]], i64 %
; CHECK: "heddle-frame"="320,64"
define ptx_kernel void @kernel(i64 %index) "heddle-layout"="8,8,0,0" {
  %array = alloca [10 x i32]
  %element = getelementptr i32, ptr %array, i64 %index
  store i32 1, ptr %element
  ret void
}
