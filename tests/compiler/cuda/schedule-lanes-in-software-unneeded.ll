; Lanes that only exchange values after the wait cannot be what it waits for, so a warp barrier will do.
; RUN: heddle-kernelc opt --passes=order-lanes,schedule-lanes-in-software --sm=90 "%s" | FileCheck "%s" --implicit-check-not=__heddle_meet

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: call void @heddle.order_lanes()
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
  store i32 %x, ptr addrspace(3) @slots
  %winner = load i32, ptr addrspace(3) @slots
  ret void
}
