; An index that is cut to 4 bits wraps within the warp, so it is no longer each lane's own.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: call void @heddle.order_lanes()
; CHECK-NEXT: %again = load
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %narrow = trunc i32 %x to i4
  %index = zext i4 %narrow to i32
  %own = getelementptr i32, ptr addrspace(3) @slots, i32 %index
  store i32 %x, ptr addrspace(3) %own
  %again = load i32, ptr addrspace(3) %own
  ret void
}
