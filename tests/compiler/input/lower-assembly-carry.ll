; A carry stays in its lane. It becomes a ballot only when the program reads it as a number.
; RUN: heddle-kernelc opt --passes=lower-assembly --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @within_the_lane(
; CHECK-NOT: call
; CHECK: ret i32
define i32 @within_the_lane(i32 %a, i32 %b) {
  %unread = alloca i64
  %both = call {i32, i64} asm "v_add_co_u32 $0, $1, $2, $3\0Av_addc_co_u32 $0, $1, $0, 0, $1", "=&v,=s,v,v"(i32 %a, i32 %b)
  %carries = extractvalue {i32, i64} %both, 1
  store i64 %carries, ptr %unread
  %sum = extractvalue {i32, i64} %both, 0
  ret i32 %sum
}

; CHECK-LABEL: @kernel(
; CHECK: call i64 @__heddle_ballot(
define ptx_kernel void @kernel(i32 %a, ptr %out) {
  %mask = call i64 asm "v_cmp_eq_u32 $0, 0, $1", "=s,v"(i32 %a)
  store i64 %mask, ptr %out
  ret void
}
