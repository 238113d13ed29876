; The system's scope is spelt out in assembly, where a subtraction is an addition.
; RUN: heddle-kernelc opt --passes=order-and-scope-atomics --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call i32 asm sideeffect "atom.relaxed.sys.add.u32 {{.*}}(ptr %at, i32 -1)
define ptx_kernel void @kernel(ptr %at) {
  %old = atomicrmw sub ptr %at, i32 1 monotonic
  ret void
}
