; Read-modify-writes keep their order and their scope, and a fence of one thread's scope costs nothing.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: fence
; CHECK: atom.global.add.u32
; CHECK: fence.acq_rel.gpu;
; CHECK-NEXT: atom.global.exch.b32
; CHECK-NEXT: fence.acq_rel.gpu;
; CHECK: atom.relaxed.sys.max.s32
define ptx_kernel void @ordered(ptr %counter, i32 %value) {
  fence syncscope("singlethread") seq_cst
  %relaxed = call i32 @__heddle_atomic_u32(i32 3, ptr %counter, i32 %value, i32 0, i32 3)
  %both_ways = call i32 @__heddle_atomic_u32(i32 2, ptr %counter, i32 %relaxed, i32 4, i32 3)
  %system = call i32 @__heddle_atomic_u32(i32 6, ptr %counter, i32 %both_ways, i32 0, i32 4)
  ret void
}

declare i32 @__heddle_atomic_u32(i32, ptr, i32, i32, i32) convergent
