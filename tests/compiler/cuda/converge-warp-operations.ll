; In lockstep, a full mask inside a branch means the lanes that took it. An independent kernel keeps its mask.
; RUN: heddle-kernelc opt --passes=converge-warp-operations --sm=90 "%s" | FileCheck "%s"
; RUN: sed 's/"lockstep"/"independent"/' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=converge-warp-operations --sm=90 "%t.ll" | FileCheck "%s" --check-prefix=KEPT

declare i32 @__heddle_thread_id_x()

; CHECK: [[VOTES:%.*]] = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %few)
; CHECK: %lanes = phi i32 [ [[VOTES]], %entry ]
; CHECK-NEXT: call void @llvm.nvvm.bar.warp.sync(i32 %lanes)
; KEPT: side:
; KEPT-NEXT: call void @llvm.nvvm.bar.warp.sync(i32 -1)
define ptx_kernel void @kernel(ptr %out, i32 %n) "heddle-execution"="lockstep" {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %few = icmp ult i32 %x, 4
  br i1 %few, label %side, label %join
side:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  br label %join
join:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  ret void
}
