; A warp gives way before it overwrites what it read after a barrier and then shuffled. No barrier is added.
; RUN: heddle-kernelc opt --passes=give-way-before-reuse --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not='call void @'

@slots = addrspace(3) global [4096 x i32] undef
@other = addrspace(3) global i32 undef
declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent
declare i32 @__heddle_shuffle(i64, i32, i32) convergent

; CHECK: call void @__heddle_barrier()
; CHECK: store i32 %sum, {{.*}}@other
; CHECK-NEXT: call void @heddle.give_way()
; CHECK-NEXT: store i32 %sum, {{.*}}@slots
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  call void @__heddle_barrier()
  %own = getelementptr i32, ptr addrspace(3) @slots, i32 %x
  %part = load i32, ptr addrspace(3) %own
  %sum = call i32 @__heddle_shuffle(i64 0, i32 %part, i32 1)
  store i32 %sum, ptr addrspace(3) @other
  store i32 %sum, ptr addrspace(3) @slots
  ret void
}
