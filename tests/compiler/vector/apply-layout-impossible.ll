; A layout whose width is not a power of two is refused.
; RUN: not heddle-kernelc opt --passes=apply-layout --block=64 --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: heddle-layout must be WIDTH,ROW_LANES,IS_LINEAR,IS_WARP
define ptx_kernel void @kernel() "heddle-layout"="12,4,0,0" {
  ret void
}
