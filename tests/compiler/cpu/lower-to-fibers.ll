; Sites rise in lockstep order, by 16, and a loop that holds one ends with one. A warp operation keeps its mask.
; RUN: heddle-kernelc opt --passes=lower-to-fibers --isa=avx2 "%s" | FileCheck "%s"

declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_shuffle(i64, i32, i32) convergent
declare void @__heddle_barrier() convergent
declare i64 @__heddle_ballot(i64, i32) convergent

; CHECK: call i32 @heddle_cpu_shuffle(i32 0, i64 -1,
; CHECK: call void @heddle_cpu_step(i32 16, i64 0)
; CHECK: call i64 @heddle_cpu_ballot(i32 32, i64 255,
; CHECK: call i32 @heddle_cpu_barrier(i32 0)
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr %out, i32 %x
  br label %loop
loop:
  %value = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = call i32 @__heddle_shuffle(i64 0, i32 %value, i32 1)
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %votes = call i64 @__heddle_ballot(i64 255, i32 %x)
  call void @__heddle_barrier()
  ret void
}
