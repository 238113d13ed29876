; Inside a branch, the mask is the lanes that entered it together, even after an inner branch has parted them.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: bar.warp.sync -1;
; CHECK: vote.sync.ballot.b32 [[ENTERED:%r[0-9]+]], {{.*}}, -1;
; CHECK: bra
; CHECK: st.volatile
; CHECK-NOT: activemask
; CHECK: vote.sync.ballot.b32 {{.*}}, [[ENTERED]];
define ptx_kernel void @in_branch(ptr %out, i32 %count) {
  %t = call i32 @__heddle_thread_id_x()
  %inside = icmp ult i32 %t, %count
  br i1 %inside, label %body, label %done
body:
  store i32 %t, ptr %out
  %flag = load volatile i32, ptr %out
  %first = icmp eq i32 %flag, 0
  br i1 %first, label %mark, label %join
mark:
  store volatile i32 1, ptr %out
  br label %join
join:
  %votes = call i64 @__heddle_ballot(i64 0, i32 1)
  store i64 %votes, ptr %out
  br label %done
done:
  call void @__heddle_barrier()
  ret void
}

declare i32 @__heddle_thread_id_x()
declare i64 @__heddle_ballot(i64, i32) convergent
declare void @__heddle_barrier() convergent
