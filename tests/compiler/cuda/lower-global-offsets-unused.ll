; A kernel that reads no offset keeps its parameters.
; RUN: heddle-kernelc opt --passes=lower-global-offsets --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr %out)
define ptx_kernel void @kernel(ptr %out) {
  ret void
}

declare i64 @__heddle_global_offset_y()
