; A vector of two registers becomes two.
; RUN: heddle-kernelc opt --passes=split-into-registers --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: fadd <8 x float>
; CHECK-NOT: fadd
define ptx_kernel void @kernel(ptr %data) {
  %values = load <16 x float>, ptr %data
  %twice = fadd <16 x float> %values, %values
  store <16 x float> %twice, ptr %data
  ret void
}
