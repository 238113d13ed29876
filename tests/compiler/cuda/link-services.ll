; Heddle's own printing takes the place of the driver's, with a channel that the back end can find by name.
; RUN: heddle-kernelc opt --passes=link-services --sm=90 "%s" | FileCheck "%s" --implicit-check-not=vprintf
target triple = "nvptx64-nvidia-cuda"

; CHECK: @heddle_print_channel = {{(dso_local )?(local_unnamed_addr )?}}global
; CHECK: call i32 @__heddle_cuda_print(ptr %format, ptr null)
; CHECK: define internal {{.*}}@__heddle_cuda_print(
define ptx_kernel void @kernel(ptr %format) {
  %count = call i32 @vprintf(ptr %format, ptr null)
  ret void
}

declare i32 @vprintf(ptr, ptr)
