; An estimate that stayed scalar is one lane of the vector instruction, so both modes get the same bits.
; RUN: heddle-kernelc opt --passes=lower-estimates --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[ALL:%.*]] = call <4 x float> @llvm.x86.sse.rsqrt.ps(
; CHECK: [[ONE:%.*]] = extractelement <4 x float> [[ALL]], i64 0
; CHECK: ret float [[ONE]]
define float @estimate(float %x) {
  %guess = call float @heddle.estimate_rsqrt(float %x)
  ret float %guess
}

declare float @heddle.estimate_rsqrt(float)
