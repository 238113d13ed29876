; Unaligned, long and volatile copies stay calls, and so do fills with anything but zero.
; RUN: heddle-kernelc opt --passes=widen-small-copies --sm=90 "%s" | FileCheck "%s" --implicit-check-not=store
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-3: call void @llvm.memcpy
; CHECK-NEXT: call void @llvm.memset
define ptx_kernel void @kernel(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 2 %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 256, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 16, i1 true)
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 1, i64 16, i1 false)
  ret void
}
