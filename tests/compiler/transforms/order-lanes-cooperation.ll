; In a kernel that works out its lane, plain accesses through one global pointer are ordered, except for a thread's own
; elements.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

declare i32 @__heddle_thread_id_x()

; CHECK: %again = load
; CHECK: %other = load
; CHECK-NEXT: call void @heddle.order_lanes()
; CHECK-NEXT: %first = load
define ptx_kernel void @kernel(ptr %data, ptr %input, i32 %pitch) {
  %x = call i32 @__heddle_thread_id_x()
  %lane = urem i32 %x, 32
  %warp = udiv i32 %x, 32
  %start = mul i32 %warp, %pitch
  %row = getelementptr i32, ptr %data, i32 %start
  %own = getelementptr i32, ptr %row, i32 %lane
  store i32 %x, ptr %own
  %same_lane = urem i32 %x, 32
  %index = add i32 %start, %same_lane
  %own_again = getelementptr i32, ptr %data, i32 %index
  %again = load i32, ptr %own_again
  %other = load i32, ptr %input
  %first = load i32, ptr %row
  ret void
}
