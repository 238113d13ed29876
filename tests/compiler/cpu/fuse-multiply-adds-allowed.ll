; A product and a difference that may contract are fused, and no later pass may fuse more.
; RUN: heddle-kernelc opt --passes=fuse-multiply-adds --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %product = fmul float %a, %b
; CHECK: [[NEGATED:%.*]] = fneg float %c
; CHECK: call float @llvm.fma.f32(float %a, float %b, float [[NEGATED]])
define float @fused(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %difference = fsub contract float %product, %c
  ret float %difference
}
