; No operation keeps a flag that would let a later pass change its result.
; RUN: heddle-kernelc opt --passes=drop-fast-math --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: fdiv float %a, %b
; CHECK: call float @llvm.sqrt.f32
define float @root(float %a, float %b) {
  %quotient = fdiv fast float %a, %b
  %root = call afn float @llvm.sqrt.f32(float %quotient)
  ret float %root
}
