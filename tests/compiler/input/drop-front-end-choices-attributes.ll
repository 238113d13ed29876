; Clang's choices of a target and of inlining go, and what describes the code stays.
; RUN: heddle-kernelc opt --passes=drop-front-end-choices --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=optnone --implicit-check-not=sm_52
target triple = "nvptx64-nvidia-cuda"

; CHECK: define void @helper() [[ATTRIBUTES:#[0-9]+]]
; CHECK: attributes [[ATTRIBUTES]] = { convergent nounwind }
define void @helper() convergent noinline nounwind optnone "frame-pointer"="all" "target-cpu"="sm_52" {
  ret void
}

define ptx_kernel void @kernel() {
  ret void
}
