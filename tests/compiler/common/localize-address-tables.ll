; A constant that holds shared addresses becomes a local, and so does one that points to it.
; RUN: heddle-kernelc opt --passes=localize-address-tables %s | FileCheck %s --implicit-check-not=constant
target triple = "nvptx64-nvidia-cuda"

@front = internal addrspace(3) global i32 undef
@inner = private constant [2 x ptr] [ptr null, ptr addrspacecast (ptr addrspace(3) @front to ptr)]
@outer = private constant ptr @inner

; CHECK: %[[OUTER:.*]] = alloca ptr
; CHECK: %[[INNER:.*]] = alloca [2 x ptr]
; CHECK: store ptr %[[INNER]], ptr %[[OUTER]]
; CHECK: store ptr addrspacecast (ptr addrspace(3) @front to ptr)
; CHECK: store ptr %[[OUTER]], ptr %out
define ptx_kernel void @pass_on(ptr %out) {
  store ptr @outer, ptr %out
  ret void
}
