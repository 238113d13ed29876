; Only the function that asks flushes, and only its floats. A product that may be fused is left whole.
; RUN: heddle-kernelc opt --passes=mark-flushes %s | FileCheck %s --check-prefix=MARKED
; RUN: heddle-kernelc opt --passes=mark-flushes,lower-flushes %s | FileCheck %s --check-prefix=LOWERED
target triple = "nvptx64-nvidia-cuda"

; MARKED-LABEL: @flushing
; MARKED: canonicalize.f32(float %x)
; MARKED: canonicalize.f32(float %sum)
; MARKED-NOT: canonicalize
; MARKED: fmul double %y, %y
; LOWERED-NOT: call
; LOWERED: fadd contract float %product, 1.0
; LOWERED: %[[BITS:.*]] = bitcast float %sum to i32
; LOWERED: and i32 %[[BITS]], 2139095040
define float @flushing(float %x, double %y) "denormal-fp-math-f32"="preserve-sign" {
  %product = fmul contract float %x, 3.0
  %sum = fadd contract float %product, 1.0
  %square = fmul double %y, %y
  ret float %sum
}

; MARKED-LABEL: @keeping
; MARKED-NEXT: fmul float %x, %x
; MARKED-NEXT: ret
define float @keeping(float %x) {
  %square = fmul float %x, %x
  ret float %square
}
