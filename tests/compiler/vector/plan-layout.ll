; A chunk holds whole warps if their lanes must be in order, and may be narrower if not.
; RUN: heddle-kernelc opt --passes=plan-layout --isa=sse2 --block=256 "%s" | FileCheck "%s" --check-prefix=FREE
; RUN: heddle-kernelc opt --passes=order-lanes,plan-layout --isa=sse2 --block=256 "%s" | FileCheck "%s"
; RUN: heddle-kernelc opt --passes=order-lanes,plan-layout --isa=sse2 --block=256 --warp-size=64 "%s" | FileCheck "%s" --check-prefix=WIDE

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

; FREE: "heddle-layout"="{{4|8|16}},
; CHECK: "heddle-layout"="32,
; WIDE: "heddle-layout"="64,
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  store i32 %x, ptr addrspace(3) @slots
  %winner = load i32, ptr addrspace(3) @slots
  ret void
}
