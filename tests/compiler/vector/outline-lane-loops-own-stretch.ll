; A loop in which each thread walks its own stretch of memory moves to a function, which each lane calls.
; RUN: heddle-kernelc opt --passes=outline-lane-loops --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NOT: store
; CHECK: call void @[[LOOP:[a-z_.]+]](
; CHECK: define internal void @[[LOOP]](
; CHECK: store
; CHECK: "heddle-lane-loop"
define ptx_kernel void @kernel(ptr %out, i32 %length) "heddle-layout"="8,8,0,0" {
entry:
  %id = call i32 @__heddle_thread_id_x()
  %first = mul i32 %id, %length
  br label %loop
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add i32 %first, %at
  %wide_index = sext i32 %index to i64
  %address = getelementptr i32, ptr %out, i64 %wide_index
  store i32 %at, ptr %address
  %next = add i32 %at, 1
  %goes_on = icmp slt i32 %next, %length
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
