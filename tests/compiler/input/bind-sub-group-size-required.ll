; A kernel that requires a size of sub-group gets it as a constant.
; RUN: heddle-kernelc opt --passes=bind-sub-group-size --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: store i32 8, ptr %out
define ptx_kernel void @kernel(ptr %out) "sycl_sub_group_size"="8" {
  %size = call i32 @__heddle_sub_group_size()
  store i32 %size, ptr %out
  ret void
}

declare i32 @__heddle_sub_group_size()
