; Assembly that only reads a register may move, and assembly that touches memory may not.
; RUN: heddle-kernelc opt --passes=free-pure-assembly --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %lane = call i32 asm {{.*}} [[FREE:#[0-9]+]]
; CHECK: call void asm {{.*}} [[BOUND:#[0-9]+]]
; CHECK-DAG: attributes [[FREE]] = { willreturn memory(none) }
; CHECK-DAG: attributes [[BOUND]] = { convergent }
define ptx_kernel void @kernel() {
  %lane = call i32 asm "mov.u32 $0, %laneid;", "=r"() convergent memory(none)
  call void asm sideeffect "membar.gl;", "~{memory}"() convergent
  ret void
}
