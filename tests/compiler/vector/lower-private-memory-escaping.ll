; An array whose address escapes stays in one piece for each lane.
; RUN: heddle-kernelc opt --passes=lower-private-memory --block=64 --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=alloca
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[OFFSET:%.*]] = mul i64 %{{.*}}, 40
; CHECK: [[OWN:%.*]] = getelementptr i8, ptr %{{.*}}, i64 [[OFFSET]]
; CHECK: call void @use(ptr [[OWN]])
define ptx_kernel void @kernel() "heddle-layout"="8,8,0,0" {
  %array = alloca [10 x i32]
  call void @use(ptr %array)
  ret void
}

declare void @use(ptr)
