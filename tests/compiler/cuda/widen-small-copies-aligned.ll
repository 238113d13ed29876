; A short copy becomes the widest accesses that its alignment allows, with the loads first.
; RUN: heddle-kernelc opt --passes=widen-small-copies --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: load <4 x i32>
; CHECK-COUNT-2: store <4 x i32>
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 32, i1 false)
  ret void
}
