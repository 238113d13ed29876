; Each way out of a scope ends the lifetimes itself, and goes straight on. A variable of the source is left alone.
; RUN: heddle-kernelc opt --passes=bypass-cleanups "%s" | FileCheck "%s"
; RUN: sed 's/^;OWN//' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=bypass-cleanups "%t.ll" | FileCheck "%s" --check-prefix=KEPT

; CHECK: leave:
; CHECK: call void @llvm.lifetime.end.p0(ptr %local)
; CHECK-NEXT: br label %done
; CHECK: stay:
; CHECK: call void @llvm.lifetime.end.p0(ptr %local)
; CHECK-NEXT: br label %loop
; KEPT-COUNT-2: br label %cleanup
define ptx_kernel void @kernel(ptr %flag) {
entry:
  %local = alloca i32
  %destination = alloca i32
;OWN  call void @llvm.lifetime.start.p0(ptr %destination)
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %local)
  %set = load volatile i1, ptr %flag
  br i1 %set, label %leave, label %stay
leave:
  store i32 2, ptr %destination
  br label %cleanup
stay:
  store i32 0, ptr %destination
  br label %cleanup
cleanup:
  call void @llvm.lifetime.end.p0(ptr %local)
  %where = load i32, ptr %destination
  switch i32 %where, label %done [ i32 0, label %loop ]
done:
  ret void
}
