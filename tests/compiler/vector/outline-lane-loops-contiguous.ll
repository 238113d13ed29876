; A loop in which neighbouring threads touch neighbouring elements stays, to be vectorised.
; RUN: heddle-kernelc opt --passes=outline-lane-loops --block=64 --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=heddle-lane-loop
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK: store i32 %at, ptr %address
define ptx_kernel void @kernel(ptr %out, i32 %length) "heddle-layout"="8,8,0,0" {
entry:
  %id = call i32 @__heddle_thread_id_x()
  br label %loop
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add nsw i32 %id, %at
  %wide_index = sext i32 %index to i64
  %address = getelementptr i32, ptr %out, i64 %wide_index
  store i32 %at, ptr %address
  %next = add nsw i32 %at, 64
  %goes_on = icmp slt i32 %next, %length
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
