; A lock that lanes of one warp contend for means scalar mode, unless they release it only after a barrier.
; RUN: heddle-kernelc opt --passes=choose-mode --isa=avx2 "%s" | FileCheck "%s"
; RUN: sed 's/^;SYNC//' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=choose-mode --isa=avx2 "%t.ll" | FileCheck "%s" --check-prefix=VECTOR

declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent

; CHECK: "heddle-mode"="1"
; VECTOR: "heddle-mode"="0"
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %own = getelementptr i32, ptr %out, i32 %x
  br label %loop
loop:
  %outcome = cmpxchg ptr %out, i32 0, i32 1 monotonic monotonic
  %old = extractvalue { i32, i1 } %outcome, 0
  %more = icmp ne i32 %old, 0
  br i1 %more, label %loop, label %done
done:
;SYNC  call void @__heddle_barrier()
  store volatile i32 1, ptr %out
  ret void
}
