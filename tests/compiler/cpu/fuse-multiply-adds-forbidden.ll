; A product that may not contract stays apart, and so does a half's, which a CPU would round twice.
; RUN: heddle-kernelc opt --passes=fuse-multiply-adds --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=@llvm.fma.
target triple = "nvptx64-nvidia-cuda"

; CHECK: fadd float %product, %a
define float @strict(float %a) {
  %product = fmul float %a, %a
  %sum = fadd contract float %product, %a
  ret float %sum
}

; CHECK: fadd half %product, %a
define half @narrow(half %a) {
  %product = fmul contract half %a, %a
  %sum = fadd contract half %product, %a
  ret half %sum
}
