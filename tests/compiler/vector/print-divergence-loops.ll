; A loop is divergent if lanes leave it at different times.
; RUN: heddle-kernelc opt --passes=print-divergence --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: ; %together: all lanes, uniform loop, uniform branch
; CHECK: ; %apart: some lanes, {{.*}}divergent loop, divergent branch
define ptx_kernel void @kernel(i32 %count) "heddle-layout"="8,8,0,0" {
entry:
  %id = call i32 @__heddle_thread_id_x()
  br label %together
together:
  %i = phi i32 [ 0, %entry ], [ %next_i, %together ]
  %next_i = add i32 %i, 1
  %below_count = icmp ult i32 %next_i, %count
  br i1 %below_count, label %together, label %apart
apart:
  %j = phi i32 [ 0, %together ], [ %next_j, %apart ]
  %next_j = add i32 %j, 1
  %below_id = icmp ult i32 %next_j, %id
  br i1 %below_id, label %apart, label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
