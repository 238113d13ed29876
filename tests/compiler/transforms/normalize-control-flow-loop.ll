; A loop gets a preheader, and its results leave through phis.
; RUN: heddle-kernelc opt --passes=normalize-control-flow --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: loop.preheader:
; CHECK: %next.lcssa = phi i32 [ %next, %loop ]
define i32 @count(i1 %enters, i32 %end) {
entry:
  br i1 %enters, label %loop, label %done
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %at, 1
  %goes_on = icmp ult i32 %next, %end
  br i1 %goes_on, label %loop, label %done
done:
  %result = phi i32 [ 0, %entry ], [ %next, %loop ]
  ret i32 %result
}
