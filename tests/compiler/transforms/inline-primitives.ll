; A primitive that the target defines outlives inline-into-kernel, so that the analyses can see it.
; RUN: heddle-kernelc opt --passes=inline-into-kernel "%s" | FileCheck "%s" --check-prefix=KEPT
; RUN: heddle-kernelc opt --passes=inline-primitives "%s" | FileCheck "%s" --implicit-check-not=__heddle_thread_id_x

define i32 @__heddle_thread_id_x() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %id
}

; KEPT: call i32 @__heddle_thread_id_x()
; CHECK: define ptx_kernel
; CHECK: call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  store i32 %x, ptr %out
  ret void
}
