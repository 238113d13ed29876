; Constrained floating point becomes the ordinary kind.
; RUN: heddle-kernelc opt --passes=relax-constrained-arithmetic %s | FileCheck %s --implicit-check-not='call {{.*}}constrained'
target triple = "nvptx64-nvidia-cuda"

; CHECK: %[[PRODUCT:.*]] = fmul contract float %x, %x
; CHECK: %[[ROOT:.*]] = call float @llvm.sqrt.f32(float %[[PRODUCT]])
; CHECK: fcmp olt float %[[ROOT]], %x
define i1 @strict(float %x) strictfp {
  %product = call contract float @llvm.experimental.constrained.fmul(float %x, float %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %root = call float @llvm.experimental.constrained.sqrt(float %product, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %less = call i1 @llvm.experimental.constrained.fcmps(float %root, float %x, metadata !"olt", metadata !"fpexcept.strict")
  ret i1 %less
}
