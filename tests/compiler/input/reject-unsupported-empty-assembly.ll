; An empty asm statement becomes a compiler fence, and a portable intrinsic stays.
; RUN: heddle-kernelc opt --passes=reject-unsupported --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: call i32 @llvm.ctpop.i32(i32 %bits)
define ptx_kernel void @kernel(i32 %bits) {
  call void asm sideeffect "", "~{memory}"()
  %count = call i32 @llvm.ctpop.i32(i32 %bits)
  ret void
}
