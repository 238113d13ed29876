; Two writes become volatile while the lanes are together, and get a warp barrier once some may have slept.
; A read always gets one.
; RUN: heddle-kernelc opt --passes=order-lanes,lower-lane-order --sm=90 "%s" | FileCheck "%s" --implicit-check-not='call void @llvm.nvvm.bar'

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; CHECK: store volatile i32 1,
; CHECK-NEXT: call void asm sideeffect ""
; CHECK-NEXT: store volatile i32 2,
; CHECK-NEXT: call void @llvm.nvvm.bar.warp.sync(i32 0)
; CHECK-NEXT: %winner = load i32
; CHECK: nanosleep
; CHECK-NEXT: call void @llvm.nvvm.bar.warp.sync(i32 0)
; CHECK-NEXT: store i32 %winner
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  store i32 1, ptr addrspace(3) @slots
  store i32 2, ptr addrspace(3) @slots
  %winner = load i32, ptr addrspace(3) @slots
  call void @llvm.nvvm.nanosleep(i32 %x)
  store i32 %winner, ptr addrspace(3) @slots
  ret void
}
