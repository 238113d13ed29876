; Harmless constant divisors and amounts need no guard.
; RUN: heddle-kernelc opt --passes=make-arithmetic-total --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @scale(
; CHECK-NEXT: %quotient = sdiv i32 %value, 7
; CHECK-NEXT: %shifted = shl nsw i32 %quotient, 3
define i32 @scale(i32 %value) {
  %quotient = sdiv i32 %value, 7
  %shifted = shl nsw i32 %quotient, 3
  ret i32 %shifted
}
