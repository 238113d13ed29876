; A shift takes its amount modulo the width, and no longer promises not to overflow.
; RUN: heddle-kernelc opt --passes=make-arithmetic-total --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[AMOUNT:%.*]] = and i64 %amount, 63
; CHECK: %shifted = shl i64 %value, [[AMOUNT]]
define i64 @shift(i64 %value, i64 %amount) {
  %shifted = shl nuw i64 %value, %amount
  ret i64 %shifted
}
