; Lanes may overtake a waiting loop (flag 4) soon (2) at the sites before their signal, and never (0) after it.
; RUN: heddle-kernelc opt --passes=order-lanes,lower-to-fibers --isa=avx2 --block=64 "%s" | FileCheck "%s"

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: call void @heddle_cpu_step(i32 [[#16 + 4 + 2]], i64 0)
; CHECK: call void @heddle_cpu_step(i32 [[#32 + 2]], i64 0)
; CHECK-NEXT: store volatile
; CHECK: call void @heddle_cpu_step(i32 48, i64 0)
; CHECK-NEXT: %winner = load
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
  store i32 %x, ptr addrspace(3) @slots
  %winner = load i32, ptr addrspace(3) @slots
  ret void
}
