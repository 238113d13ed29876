; A loop that steps by blockDim.x keeps lanes apart in a block of any size.
; RUN: heddle-kernelc opt --passes=order-lanes --sm=90 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_block_size_x()

; CHECK: ret void
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %size = call i32 @__heddle_block_size_x()
  br label %loop
loop:
  %index = phi i32 [ %x, %entry ], [ %next, %loop ]
  %own = getelementptr i32, ptr addrspace(3) @slots, i32 %index
  store i32 0, ptr addrspace(3) %own
  %next = add i32 %index, %size
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
