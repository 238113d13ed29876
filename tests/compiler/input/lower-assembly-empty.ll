; An empty asm statement is a compiler fence, and a number that passes through one cannot be fused with its uses.
; RUN: heddle-kernelc opt --passes=lower-assembly,reject-unsupported --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: [[KEPT:%.*]] = call float @llvm.arithmetic.fence.f32(float %x)
; CHECK-NEXT: store float [[KEPT]]
define ptx_kernel void @kernel(float %x, ptr %out) {
  call void asm sideeffect "", "~{memory}"()
  %kept = call float asm "", "=v,0"(float %x)
  store float %kept, ptr %out
  ret void
}
