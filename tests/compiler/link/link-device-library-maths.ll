; Maths that would need a C library calls the device library's, of which only what is used comes in.
; RUN: heddle-kernelc opt --passes=link-device-library --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=@__ocml_tan
target triple = "nvptx64-nvidia-cuda"

; CHECK: call float @__ocml_exp_f32(float %x)
; CHECK: call fast float @llvm.sqrt.f32(
; CHECK: define {{.*}}float @__ocml_exp_f32(
define ptx_kernel void @kernel(float %x, ptr %out) {
  %grown = call float @llvm.exp.f32(float %x)
  %root = call fast float @llvm.sqrt.f32(float %grown)
  store float %root, ptr %out
  ret void
}
