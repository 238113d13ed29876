; Parameters become loads from the packed arguments, which are laid out as a C struct.
; RUN: heddle-kernelc opt --passes=make-thread-function --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: target triple = "x86_64
; CHECK: @heddle.arguments = external constant [16 x i8]
; CHECK: define void @kernel()
; CHECK-NEXT: [[VALUE:%.*]] = load i8, ptr @heddle.arguments
; CHECK-NEXT: [[OUT:%.*]] = load ptr, ptr getelementptr inbounds (i8, ptr @heddle.arguments, i64 8)
; CHECK-NEXT: store i8 [[VALUE]], ptr [[OUT]]
define ptx_kernel void @kernel(i8 %value, ptr %out) {
  store i8 %value, ptr %out
  ret void
}
