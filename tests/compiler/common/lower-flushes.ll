; A flush becomes integer operations, and flushing again adds none.
; RUN: heddle-kernelc opt --passes=lower-flushes "%s" | FileCheck "%s" --implicit-check-not='call float' --implicit-check-not=select

; CHECK: select i1
; CHECK: store float
define ptx_kernel void @kernel(ptr %out, float %x) {
  %once = call float @llvm.canonicalize.f32(float %x)
  %twice = call float @llvm.canonicalize.f32(float %once)
  store float %twice, ptr %out
  ret void
}
