; Portable maths leaves a back end no choice of what to fuse or to approximate.
; RUN: heddle-kernelc opt --passes=link-device-library --portable-math --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %fused = call float @llvm.fma.f32(float %x, float %x, float %x)
; CHECK-NEXT: %quotient = fdiv float %fused, %x
define ptx_kernel void @kernel(float %x, ptr %out) {
  %fused = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %quotient = fdiv fast float %fused, %x
  store float %quotient, ptr %out
  ret void
}
