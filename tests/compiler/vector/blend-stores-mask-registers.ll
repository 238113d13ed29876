; With AVX-512, masked stores are fast, and stay.
; RUN: heddle-kernelc opt --passes=blend-stores --isa=avx512 "%s" | FileCheck "%s" --implicit-check-not=select
target triple = "nvptx64-nvidia-cuda"

; CHECK: call void @llvm.masked.store
@tile = global [8 x i32] undef "heddle-shared"

define ptx_kernel void @kernel(<8 x i32> %values, <8 x i1> %mask) {
  call void @llvm.masked.store.v8i32.p0(<8 x i32> %values, ptr align 4 @tile, <8 x i1> %mask)
  ret void
}
