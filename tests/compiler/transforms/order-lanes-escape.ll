; A pointer from memory may lead to a shared variable whose address was stored, and to no other.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
@kept = addrspace(3) global i32 undef
declare i32 @__heddle_thread_id_x()

; CHECK: store i32 %x, ptr addrspace(3) @kept
; CHECK-NEXT: %unrelated = load
; CHECK: call void @heddle.order_lanes()
; CHECK-NEXT: store i32 %x, ptr addrspace(3) @slots
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  store ptr addrspacecast (ptr addrspace(3) @slots to ptr), ptr %out
  %pointer = load ptr, ptr %out
  store i32 %x, ptr addrspace(3) @kept
  %unrelated = load i32, ptr %pointer
  store i32 %x, ptr addrspace(3) @slots
  ret void
}
