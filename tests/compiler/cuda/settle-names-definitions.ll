; Definitions get names that PTX allows, and what the driver provides keeps its own.
; RUN: heddle-kernelc opt --passes=settle-names --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @heddle_{{[0-9]+_[A-Za-z0-9_$]+}} = internal constant i8 0
@.text.1 = private constant i8 0

; CHECK: define internal void @heddle_{{[0-9]+}}_min()
define void @min() {
  ret void
}

; CHECK: define ptx_kernel void @kernel()
; CHECK: call i32 @vprintf(
define ptx_kernel void @kernel() {
  call void @min()
  %count = call i32 @vprintf(ptr @.text.1, ptr null)
  ret void
}

declare i32 @vprintf(ptr, ptr)
