; Locals become registers, and short vectors become the scalars that the vectoriser widens.
; RUN: heddle-kernelc opt --passes=optimize-thread --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=alloca
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: fadd float
define ptx_kernel void @kernel(ptr %data) {
  %local = alloca <2 x float>
  %pair = load <2 x float>, ptr %data
  store <2 x float> %pair, ptr %local
  %again = load <2 x float>, ptr %local
  %sum = fadd <2 x float> %again, %pair
  store <2 x float> %sum, ptr %data
  ret void
}
