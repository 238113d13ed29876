; Only a division or a root that may be 2 units off takes the quicker instruction.
; RUN: heddle-kernelc opt --passes=use-allowed-error %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: call float @llvm.nvvm.div.full(float %x, float %y)
; CHECK: call float @llvm.nvvm.sqrt.approx.f(
; CHECK: fdiv float
define float @divide(float %x, float %y) {
  %loose = fdiv float %x, %y, !fpmath !{float 2.5}
  %root = call float @llvm.sqrt(float %loose), !fpmath !{float 3.0}
  %exact = fdiv float %root, %y
  ret float %exact
}
