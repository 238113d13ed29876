; The polled value reaches the exit through shared memory. The barrier lets the other warps run, and a poll other blocks.
; RUN: heddle-kernelc opt --passes=insert-yields --isa=avx2 --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent

; CHECK: call void @heddle_cpu_poll()
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr %out, i32 %x
  br label %loop
loop:
  %polled = load atomic i32, ptr %out monotonic, align 4
  store i32 %polled, ptr addrspace(3) @slots
  call void @__heddle_barrier()
  %seen = load i32, ptr addrspace(3) @slots
  %more = icmp eq i32 %seen, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
