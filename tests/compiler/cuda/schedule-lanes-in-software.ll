; Where a lane may wait for another of its warp, the spinning lanes take part in every meeting.
; RUN: heddle-kernelc opt --passes=order-lanes,schedule-lanes-in-software --sm=90 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent

; CHECK: define ptx_kernel
; CHECK: load volatile
; CHECK: call i32 @__heddle_meet(
; CHECK: call i32 @__heddle_meet(
; CHECK-NEXT: store volatile
; CHECK: call i32 @__heddle_meet(i32 -16,
; CHECK-NEXT: call void @__heddle_barrier()
; CHECK: "heddle-execution"="independent"
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr %out, i32 %x
  br label %loop
loop:
  %seen = load volatile i32, ptr %own
  %more = icmp eq i32 %seen, 0
  br i1 %more, label %loop, label %done
done:
  store volatile i32 1, ptr %out
  call void @__heddle_barrier()
  ret void
}
