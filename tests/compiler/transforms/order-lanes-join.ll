; A meeting inside a branch orders nothing for the lanes that skip it.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: call void @heddle.order_lanes()
; CHECK-NEXT: %inside = load
; CHECK: call void @heddle.order_lanes()
; CHECK-NEXT: %after = load
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %few = icmp ult i32 %x, 4
  br i1 %few, label %side, label %join
side:
  store i32 %x, ptr addrspace(3) @slots
  %inside = load i32, ptr addrspace(3) @slots
  br label %join
join:
  %after = load i32, ptr addrspace(3) @slots
  ret void
}
