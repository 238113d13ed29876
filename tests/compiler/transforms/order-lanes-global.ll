; In a kernel that does not know its lanes, plain accesses to global memory are not ordered, and volatile ones are.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

declare i32 @__heddle_thread_id_x()

; CHECK: %plain = load
; CHECK: store volatile
; CHECK-NEXT: call void @heddle.order_lanes()
; CHECK-NEXT: %seen = load volatile
define ptx_kernel void @kernel(ptr %data, ptr %flag) {
  %x = call i32 @__heddle_thread_id_x()
  store i32 %x, ptr %data
  %plain = load i32, ptr %data
  store volatile i32 %x, ptr %flag
  %seen = load volatile i32, ptr %flag
  ret void
}
