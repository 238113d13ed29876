; Neighbouring indices that may wrap get addresses of their own. Those that cannot wrap share one.
; RUN: heddle-kernelc opt --passes=hide-wrapping-indices --sm=90 "%s" | FileCheck "%s" --implicit-check-not=asm
; RUN: heddle-kernelc compile --sm=90 "%s" | FileCheck "%s" --check-prefix=PTX
target triple = "nvptx64-nvidia-cuda"

; CHECK: %wraps = add i32
; CHECK-NEXT: call i32 asm ""
; PTX: st.global.b32 [[[FIRST:%rd[0-9]+]]], 1;
; PTX: st.global.b32 [[[FIRST]]+8], 2;
; PTX: st.global.b32 [%rd{{[0-9]+}}], 3;
define ptx_kernel void @kernel(ptr %out, i32 %index) {
  %first = getelementptr inbounds i32, ptr %out, i32 %index
  store i32 1, ptr %first
  %exact = add nsw i32 %index, 2
  %wide_exact = sext i32 %exact to i64
  %second = getelementptr inbounds i32, ptr %out, i64 %wide_exact
  store i32 2, ptr %second
  %wraps = add i32 %index, 7
  %wide = sext i32 %wraps to i64
  %third = getelementptr inbounds i32, ptr %out, i64 %wide
  store i32 3, ptr %third
  ret void
}
