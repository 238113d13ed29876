; Repeated reads merge, and a flag that a branch sets becomes a value, which the analysis of waits can follow.
; RUN: heddle-kernelc opt --passes=tidy-kernel --sm=90 "%s" | FileCheck "%s" --implicit-check-not=load --implicit-check-not=phi

declare i32 @__heddle_thread_id_x()

; CHECK: load i32
; CHECK: zext i1
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %a = load i32, ptr %out
  %b = load i32, ptr %out
  %set = icmp eq i32 %a, %x
  br i1 %set, label %side, label %join
side:
  br label %join
join:
  %flag = phi i32 [ 0, %entry ], [ 1, %side ]
  %sum = xor i32 %flag, %b
  store i32 %sum, ptr %out
  ret void
}
