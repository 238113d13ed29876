; C's complex functions use the device library's maths, since a GPU has no C library to call.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s --implicit-check-not=.extern
target triple = "nvptx64-nvidia-cuda"

%complex = type { double, double }

; CHECK: .entry round_trip
define ptx_kernel void @round_trip(ptr %z) {
  %exponential = call %complex @cexp(ptr byval(%complex) %z)
  store %complex %exponential, ptr %z
  %logarithm = call %complex @clog(ptr byval(%complex) %z)
  store %complex %logarithm, ptr %z
  ret void
}

declare %complex @cexp(ptr byval(%complex))
declare %complex @clog(ptr byval(%complex))
