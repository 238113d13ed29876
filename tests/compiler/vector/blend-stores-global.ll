; Another worker may write the neighbouring bytes of global memory, so a masked store to it stays.
; RUN: heddle-kernelc opt --passes=blend-stores --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=select
target triple = "nvptx64-nvidia-cuda"

; CHECK: call void @llvm.masked.store
define ptx_kernel void @kernel(<8 x i32> %values, <8 x i1> %mask, ptr %out) {
  call void @llvm.masked.store.v8i32.p0(<8 x i32> %values, ptr align 4 %out, <8 x i1> %mask)
  ret void
}
