; Each kind of trap fails the launch instead of the process, and other intrinsics stay.
; RUN: heddle-kernelc opt --passes=lower-traps --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: call void @llvm.donothing()
; CHECK-COUNT-3: call void @heddle_cpu_abort(ptr null)
; CHECK-NEXT: unreachable
define ptx_kernel void @kernel() {
  call void @llvm.donothing()
  call void @llvm.debugtrap()
  call void @llvm.ubsantrap(i8 1)
  call void @llvm.trap()
  unreachable
}
