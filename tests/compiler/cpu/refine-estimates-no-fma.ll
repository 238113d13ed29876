; Without fused multiply-adds the step would not be accurate, so the library's function stays.
; RUN: heddle-kernelc opt --passes=refine-estimates --isa=sse2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=@heddle.estimate
target triple = "nvptx64-nvidia-cuda"

; CHECK: call float @__ocml_rsqrt_f32(float %x)
define ptx_kernel void @kernel(float %x) {
  %result = call float @__ocml_rsqrt_f32(float %x)
  ret void
}

declare float @__ocml_rsqrt_f32(float)
