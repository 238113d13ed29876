; A reciprocal root is an estimate and a Newton step, with the exact way for what has no good estimate.
; RUN: heddle-kernelc opt --passes=refine-estimates --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call float @heddle.estimate_rsqrt(float %x)
; CHECK: call float @llvm.fma.f32(
; CHECK: br i1
; CHECK: [[ROOT:%.*]] = call float @llvm.sqrt.f32(float %x)
; CHECK: fdiv float 1.0{{.*}}, [[ROOT]]
; CHECK: phi float
define ptx_kernel void @kernel(float %x, ptr %out) {
  %result = call float @__ocml_rsqrt_f32(float %x)
  store float %result, ptr %out
  ret void
}

declare float @__ocml_rsqrt_f32(float)
