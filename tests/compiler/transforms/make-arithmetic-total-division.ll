; A divisor of zero is replaced, so that the division cannot trap.
; RUN: heddle-kernelc opt --passes=make-arithmetic-total --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[DIVISOR:%.*]] = freeze i32 %b
; CHECK: [[IS_ZERO:%.*]] = icmp eq i32 [[DIVISOR]], 0
; CHECK: [[SAFE:%.*]] = select i1 [[IS_ZERO]], i32 1, i32 [[DIVISOR]]
; CHECK: udiv i32 %a, [[SAFE]]
define i32 @divide(i32 %a, i32 %b) {
  %quotient = udiv i32 %a, %b
  ret i32 %quotient
}
