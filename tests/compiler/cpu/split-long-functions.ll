; A long function becomes parts that call each other last. A short one stays whole.
; RUN: awk '/^;REPEAT/ { for (i = 0; i < 4000; ++i) { line = $0; gsub(/;REPEAT/, "", line); gsub(/N/, i, line); gsub(/;/, "\n", line); print line } } 1' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=split-long-functions --isa=avx2 "%t.ll" | FileCheck "%s"
; RUN: heddle-kernelc opt --passes=split-long-functions --isa=avx2 "%s" | FileCheck "%s" --check-prefix=SHORT --implicit-check-not=.part

; CHECK: define {{.*}}@kernel.part
; CHECK: tail call {{.*}}@kernel.part
; SHORT: ret void
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %first = load i32, ptr %out
;REPEAT %atN = getelementptr i32, ptr %out, i32 N; %sumN = add i32 %first, N; store volatile i32 %sumN, ptr %atN; br label %stepN;stepN:
  store i32 %first, ptr %out
  ret void
}
