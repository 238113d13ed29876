; With no requirement, a sub-group is a warp.
; RUN: heddle-kernelc opt --passes=bind-sub-group-size --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %size = call i32 @__heddle_warp_size()
define ptx_kernel void @kernel(ptr %out) {
  %size = call i32 @__heddle_sub_group_size()
  store i32 %size, ptr %out
  ret void
}

declare i32 @__heddle_sub_group_size()
