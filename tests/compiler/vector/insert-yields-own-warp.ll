; If lanes that have left the loop would signal, the chunk may have to fall back to fibers.
; RUN: heddle-kernelc opt --passes=insert-yields --isa=avx2 --block=64 "%s" | FileCheck "%s"
; RUN: heddle-kernelc opt --passes=insert-yields,linearize --isa=avx2 --block=64 "%s" | FileCheck "%s" --check-prefix=CHUNK

declare i32 @__heddle_thread_id_x()

; CHECK: call void @heddle.yield()
; CHECK: call void @heddle.fall_back()
; CHUNK: call void @heddle_cpu_fall_back(ptr @fallback,
; CHUNK: call i32 @heddle_cpu_take_turn(
; CHUNK: define internal void @fallback(
; CHUNK: call void @heddle_cpu_step(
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
  store volatile i32 1, ptr %out
  ret void
}
