; Lanes beyond the block's last thread return at once.
; RUN: heddle-kernelc opt --passes=apply-layout --block=60 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[IS_THREAD:%.*]] = icmp ult i32 %{{.*}}, 60
; CHECK: br i1 [[IS_THREAD]], label %body, label %padding
; CHECK: padding:
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr %out) "heddle-layout"="8,8,0,0" {
  store i32 1, ptr %out
  ret void
}
