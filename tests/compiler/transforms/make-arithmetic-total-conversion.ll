; A conversion to an integer saturates, and a NaN becomes zero.
; RUN: heddle-kernelc opt --passes=make-arithmetic-total --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: select i1 %{{.*}}, i32 2147483647, i32
; CHECK: [[IS_NAN:%.*]] = fcmp uno float %real, %real
; CHECK: select i1 [[IS_NAN]], i32 0, i32
define i32 @convert(float %real) {
  %integer = fptosi float %real to i32
  ret i32 %integer
}
