; A remainder by what may be zero gives the dividend then.
; RUN: heddle-kernelc opt --passes=define-remainders-by-zero --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[ZERO:%.*]] = icmp eq i32 %b, 0
; CHECK-NEXT: [[DIVISOR:%.*]] = select i1 [[ZERO]], i32 1, i32 %b
; CHECK-NEXT: [[PLAIN:%.*]] = urem i32 %a, [[DIVISOR]]
; CHECK-NEXT: [[TOTAL:%.*]] = select i1 [[ZERO]], i32 %a, i32 [[PLAIN]]
; CHECK-NEXT: %second = srem i32 [[TOTAL]], 7
; CHECK-NEXT: store
define ptx_kernel void @kernel(ptr %at, i32 %a, i32 %b) {
  %first = urem i32 %a, %b
  %second = srem i32 %first, 7
  store i32 %second, ptr %at
  ret void
}
