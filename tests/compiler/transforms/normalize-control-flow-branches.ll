; A switch becomes two-way branches, and the returns become one.
; RUN: heddle-kernelc opt --passes=normalize-control-flow --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not='switch{{.}}i32' --implicit-check-not='ret{{.}}i32'
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: br i1
; CHECK: [[RESULT:%.*]] = phi i32
; CHECK-NEXT: ret i32 [[RESULT]]
define i32 @choose(i32 %key) {
  switch i32 %key, label %other [i32 1, label %one
                                 i32 5, label %five]
one:
  ret i32 10
five:
  ret i32 50
other:
  ret i32 0
}
