; A read follows the write of any lane, to the very same address too. One meeting serves the next read as well.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: store i32
; CHECK: call void @heddle.order_lanes()
; CHECK-NEXT: %first = load
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  store i32 %x, ptr addrspace(3) @slots
  %first = load i32, ptr addrspace(3) @slots
  %second = load i32, ptr addrspace(3) @slots
  ret void
}
