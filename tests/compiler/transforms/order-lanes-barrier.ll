; A barrier orders all that came before it, and the independent model asks for no order at all.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'
; RUN: sed 's/"lockstep"/"independent"/' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=order-lanes "%t.ll" | FileCheck "%s" --check-prefix=FREE --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent

; CHECK: %after = load
; CHECK-NEXT: call void @heddle.order_lanes()
; CHECK-NEXT: store
; FREE: ret void
define ptx_kernel void @kernel(ptr %out, i32 %n) "heddle-execution"="lockstep" {
entry:
  %x = call i32 @__heddle_thread_id_x()
  store i32 %x, ptr addrspace(3) @slots
  call void @__heddle_barrier()
  %after = load i32, ptr addrspace(3) @slots
  store i32 0, ptr addrspace(3) @slots
  ret void
}
