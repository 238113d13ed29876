; A short copy becomes words, with the loads first, and a fill repeats its byte.
; RUN: heddle-kernelc opt --passes=expand-short-transfers --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-3: load i32
; CHECK-COUNT-3: store i32 %
; CHECK: store i32 16843009
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 12, i1 false)
  call void @llvm.memset.p0.i64(ptr align 4 %from, i8 1, i64 4, i1 false)
  ret void
}
