; A long function becomes calls of regions that LLVM may neither inline nor copy. A short one stays whole.
; RUN: awk '/^;REPEAT/ { for (i = 0; i < 1500; ++i) { line = $0; gsub(/;REPEAT/, "", line); gsub(/N/, i, line); gsub(/;/, "\n", line); print line } } 1' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=outline-regions "%t.ll" | FileCheck "%s"
; RUN: heddle-kernelc opt --passes=outline-regions "%s" | FileCheck "%s" --check-prefix=SHORT --implicit-check-not=call

; CHECK: define ptx_kernel
; CHECK-COUNT-4: call void @kernel.
; CHECK: attributes {{.*}} convergent noduplicate noinline {{.*}}"heddle-region"
; SHORT: ret void
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %first = load i32, ptr %out
;REPEAT %atN = getelementptr i32, ptr %out, i32 N; %sumN = add i32 %first, N; store volatile i32 %sumN, ptr %atN; br label %stepN;stepN:
  store i32 %first, ptr %out
  ret void
}
