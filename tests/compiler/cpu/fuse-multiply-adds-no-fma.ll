; On a CPU without the instruction, an optional fusion becomes a product and a sum.
; RUN: heddle-kernelc opt --passes=fuse-multiply-adds --isa=sse2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[PRODUCT:%.*]] = fmul float %a, %b
; CHECK-NEXT: fadd float [[PRODUCT]], %c
define float @apart(float %a, float %b, float %c) {
  %result = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  ret float %result
}
