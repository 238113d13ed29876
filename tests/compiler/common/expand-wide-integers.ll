; A rotation of an odd, wide integer has its division spelt out, and a wide integer reaches a half through a float.
; RUN: heddle-kernelc opt --passes=expand-wide-integers %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: urem i65 %amount, 65
; CHECK-NOT: call
; CHECK: %[[SINGLE:.*]] = sitofp i65 %{{.*}} to float
; CHECK: fptrunc float %[[SINGLE]] to half
define half @rotate(i65 %x, i65 %amount) {
  %rotated = call i65 @llvm.fshl(i65 %x, i65 %x, i65 %amount)
  %real = sitofp i65 %rotated to half
  ret half %real
}
