; A local that lives in a register needs no check.
; RUN: heddle-kernelc opt --passes=instrument --check=full --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=@heddle_check_
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK: ret void
define ptx_kernel void @kernel(i32 %value) {
  %local = alloca i32
  store i32 %value, ptr %local
  %again = load i32, ptr %local
  ret void
}
