; What all chunks share leaves the loop over them, and the loop is not unrolled.
; RUN: heddle-kernelc opt --passes=optimize-block --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: mul i32 %rows, %columns
; CHECK: loop:
; CHECK: store
; CHECK-NOT: store
define ptx_kernel void @kernel(i32 %rows, i32 %columns, ptr %out) {
entry:
  br label %loop
loop:
  %chunk = phi i64 [ 0, %entry ], [ %next, %loop ]
  %size = mul i32 %rows, %columns
  %address = getelementptr i32, ptr %out, i64 %chunk
  store i32 %size, ptr %address
  %next = add i64 %chunk, 1
  %goes_on = icmp ult i64 %next, 4
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
