; A call of a function that nothing defines is refused with both names.
; RUN: not heddle-kernelc opt --passes=reject-undefined --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: missing(int) has no definition in device code, in kernel
define ptx_kernel void @kernel() {
  call void @_Z7missingi(i32 1)
  ret void
}

declare void @_Z7missingi(i32)
