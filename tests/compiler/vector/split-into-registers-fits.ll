; A vector that fits a register stays whole.
; RUN: heddle-kernelc opt --passes=split-into-registers --isa=avx512 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: fadd <16 x float>
; CHECK-NOT: fadd
define ptx_kernel void @kernel(ptr %data) {
  %values = load <16 x float>, ptr %data
  %twice = fadd <16 x float> %values, %values
  store <16 x float> %twice, ptr %data
  ret void
}
