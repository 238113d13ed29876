; Global offsets follow the kernel's own parameters.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: .param .u64 shifted_param_3
; CHECK: ld.param.b64 [[OFFSET:%rd[0-9]+]], [shifted_param_2];
; CHECK: st.global.b64 {{.*}}, [[OFFSET]];
define ptx_kernel void @shifted(ptr %out) {
  %offset = call i64 @__heddle_global_offset_y()
  store i64 %offset, ptr %out
  ret void
}

declare i64 @__heddle_global_offset_y()
