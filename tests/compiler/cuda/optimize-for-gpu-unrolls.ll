; A short loop over a local array is unrolled, which keeps the array in registers.
; RUN: heddle-kernelc opt --passes=optimize-for-gpu --sm=90 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=alloca --implicit-check-not=phi
target triple = "nvptx64-nvidia-cuda"

; CHECK: store i32 3, ptr
define ptx_kernel void @kernel(ptr %out) {
entry:
  %array = alloca [8 x i32]
  br label %loop
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %array, i32 %at
  store i32 %at, ptr %element
  %next = add i32 %at, 1
  %goes_on = icmp ult i32 %next, 8
  br i1 %goes_on, label %loop, label %done
done:
  %fourth = getelementptr i32, ptr %array, i32 3
  %value = load i32, ptr %fourth
  store i32 %value, ptr %out
  ret void
}
