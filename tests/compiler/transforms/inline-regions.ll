; The regions of a long function all come back, in order.
; RUN: awk '/^;REPEAT/ { for (i = 0; i < 1500; ++i) { line = $0; gsub(/;REPEAT/, "", line); gsub(/N/, i, line); gsub(/;/, "\n", line); print line } } 1' "%s" > "%t.ll"
; RUN: heddle-kernelc opt --passes=outline-regions,inline-regions "%t.ll" | FileCheck "%s" --implicit-check-not=call --implicit-check-not=define

; CHECK: define ptx_kernel
; CHECK: add i32 %first, 1{{$}}
; CHECK: add i32 %first, 700{{$}}
; CHECK: add i32 %first, 1499{{$}}
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %first = load i32, ptr %out
;REPEAT %atN = getelementptr i32, ptr %out, i32 N; %sumN = add i32 %first, N; store volatile i32 %sumN, ptr %atN; br label %stepN;stepN:
  store i32 %first, ptr %out
  ret void
}
