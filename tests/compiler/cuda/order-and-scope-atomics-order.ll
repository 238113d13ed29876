; An ordered update becomes a relaxed one between fences, and a relaxed one gets none.
; RUN: heddle-kernelc opt --passes=order-and-scope-atomics --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: fence syncscope("device") acq_rel
; CHECK-NEXT: atomicrmw add ptr %at, i32 1 syncscope("device") monotonic
; CHECK-NEXT: fence syncscope("device") acq_rel
; CHECK-NEXT: atomicrmw add ptr %at, i32 2 syncscope("device") monotonic
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr %at) {
  %ordered = atomicrmw add ptr %at, i32 1 syncscope("device") acq_rel
  %relaxed = atomicrmw add ptr %at, i32 2 syncscope("device") monotonic
  ret void
}
