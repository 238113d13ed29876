; Long and volatile copies of global memory stay calls, and so do those of unknown length.
; RUN: heddle-kernelc opt --passes=expand-short-transfers --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=store
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-3: call void @llvm.memcpy
define ptx_kernel void @kernel(ptr %to, ptr %from, i64 %bytes) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 400, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 8, i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 %bytes, i1 false)
  ret void
}
