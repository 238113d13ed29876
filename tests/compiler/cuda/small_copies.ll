; Assigning an aligned struct moves 16 bytes at a time, with the loads first.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: ld.global.v{{4.b32|2.b64}}
; CHECK-COUNT-2: st.global.v{{4.b32|2.b64}}
define ptx_kernel void @assign(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 32, i1 false)
  ret void
}
