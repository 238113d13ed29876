; A struct argument that is only read stays where the launch put it, and launch bounds reach the driver.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s --implicit-check-not=.local
target triple = "nvptx64-nvidia-cuda"

; CHECK: .maxntid 256
; CHECK: ld.param.b32
define ptx_kernel void @pick(ptr byval([64 x i32]) align 4 %table, i64 %index, ptr %out) "nvvm.maxntid"="256" {
  %slot = getelementptr i32, ptr %table, i64 %index
  %value = load i32, ptr %slot
  store i32 %value, ptr %out
  ret void
}
