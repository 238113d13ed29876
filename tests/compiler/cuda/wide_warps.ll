; Code that was built for warps of 64 is refused.
; RUN: not heddle-kernelc compile --sm=90 --warp-size=64 %s 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: built for warps of 64, and an NVIDIA GPU's have 32
define ptx_kernel void @wide() {
  ret void
}
