; A loop that polls lets others run. With no write after it, no lane of its own warp can be what it waits for.
; RUN: heddle-kernelc opt --passes=insert-yields --isa=avx2 --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle'

declare i32 @__heddle_thread_id_x()

; CHECK: call void @heddle.yield()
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
  ret void
}
