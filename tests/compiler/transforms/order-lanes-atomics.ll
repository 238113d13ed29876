; Updates that commute need no order. A read after them does.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: atomicrmw add
; CHECK-NEXT: atomicrmw sub
; CHECK-NEXT: call void @heddle.order_lanes()
; CHECK-NEXT: %sum = load
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %a = atomicrmw add ptr addrspace(3) @slots, i32 %x monotonic
  %b = atomicrmw sub ptr addrspace(3) @slots, i32 1 monotonic
  %sum = load i32, ptr addrspace(3) @slots
  ret void
}
