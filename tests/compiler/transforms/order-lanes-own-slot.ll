; Lanes that each keep to their own column need no order, whichever row they use. In a block of short rows, they share
; columns.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'
; RUN: heddle-kernelc opt --passes=order-lanes --sm=90 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'
; RUN: heddle-kernelc opt --passes=order-lanes --block=16,4 "%s" | FileCheck "%s" --check-prefix=ROWS

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: ret void
; ROWS: call void @heddle.order_lanes()
; ROWS-NEXT: %again = load
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr addrspace(3) @slots, i32 %x
  store i32 1, ptr addrspace(3) %own
  %data = load i32, ptr %out
  %row = mul i32 %data, 64
  %index = add i32 %row, %x
  %below = getelementptr i32, ptr addrspace(3) @slots, i32 %index
  %again = load i32, ptr addrspace(3) %below
  ret void
}
