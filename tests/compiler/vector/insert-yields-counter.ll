; A loop that counts up ends alone, whatever its bound is read from.
; RUN: heddle-kernelc opt --passes=insert-yields --isa=avx2 --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle'

declare i32 @__heddle_thread_id_x()

; CHECK: load volatile
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr %out, i32 %x
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %count, 1
  %bound = load volatile i32, ptr %own
  %more = icmp slt i32 %next, %bound
  br i1 %more, label %loop, label %done
done:
  store volatile i32 1, ptr %out
  ret void
}
