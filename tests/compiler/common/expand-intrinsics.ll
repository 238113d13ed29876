; What a GPU has no instruction for becomes plainer operations, or a call of the device library.
; RUN: heddle-kernelc opt --passes=expand-intrinsics %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: %[[WHOLE:.*]] = call double @llvm.rint.f64(double %x)
; CHECK: fptosi double %[[WHOLE]] to i64
define i64 @nearest(double %x) {
  %whole = call i64 @llvm.lrint(double %x)
  ret i64 %whole
}

; CHECK: %[[EXPONENT:.*]] = alloca i32
; CHECK: call float @__ocml_frexp_f32(float %{{.*}}, ptr %[[EXPONENT]])
define {half, i32} @split(half %x) {
  %parts = call {half, i32} @llvm.frexp(half %x)
  ret {half, i32} %parts
}
