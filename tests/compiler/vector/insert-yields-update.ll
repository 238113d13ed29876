; The retry of a lock-free update ends alone.
; RUN: heddle-kernelc opt --passes=insert-yields --isa=avx2 --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle'

declare i32 @__heddle_thread_id_x()

; CHECK: cmpxchg
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr %out, i32 %x
  br label %loop
loop:
  %expected = phi i32 [ 0, %entry ], [ %old, %loop ]
  %wanted = mul i32 %expected, 3
  %outcome = cmpxchg ptr %own, i32 %expected, i32 %wanted monotonic monotonic
  %old = extractvalue { i32, i1 } %outcome, 0
  %more = icmp ne i32 %old, %expected
  br i1 %more, label %loop, label %done
done:
  store volatile i32 1, ptr %out
  ret void
}
