; A long double is computed with as a double, and stored in the host's format.
; RUN: heddle-kernelc opt --passes=narrow-long-doubles %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare fp128 @cbrtl(fp128)

; CHECK: load fp128
; CHECK: %[[X:.*]] = call double @__heddle_narrow_long_double
; CHECK: %[[TWICE:.*]] = fmul double %[[X]], 2.0
; CHECK: call i128 @__heddle_widen_double(double %[[TWICE]])
; CHECK: call double @cbrtl(double
; CHECK: store fp128
define void @root_of_twice(ptr %place) {
  %x = load fp128, ptr %place
  %twice = fmul fp128 %x, 0xL00000000000000004000000000000000
  %root = call fp128 @cbrtl(fp128 %twice)
  store fp128 %root, ptr %place
  ret void
}
