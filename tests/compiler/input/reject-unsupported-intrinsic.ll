; A vendor's intrinsic is refused by name.
; RUN: not heddle-kernelc opt --passes=reject-unsupported --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: the vendor's intrinsic llvm.nvvm.read.ptx.sreg.tid.x is not portable, in kernel
define ptx_kernel void @kernel() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret void
}
