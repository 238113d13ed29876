; With recursion in the module, lanes meet before a barrier, by a mask that is not seen to be full. Without, nothing changes.
; RUN: heddle-kernelc opt --passes=reconverge-after-recursion --sm=90 "%s" | FileCheck "%s"
; RUN: sed '/; AGAIN/d' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=reconverge-after-recursion --sm=90 "%t.ll" | FileCheck "%s" --check-prefix=PLAIN

; CHECK: [[ALL:%[0-9]+]] = or i32
; CHECK-NEXT: call void @llvm.nvvm.bar.warp.sync(i32 [[ALL]])
; CHECK-NEXT: call void @llvm.nvvm.barrier
; PLAIN: call void @descend()
; PLAIN-NEXT: call void @llvm.nvvm.barrier
define ptx_kernel void @kernel() {
  call void @descend()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

define internal void @descend() {
  call void @descend() ; AGAIN
  ret void
}
