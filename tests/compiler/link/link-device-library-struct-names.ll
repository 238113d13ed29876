; The linker may give the library's struct the name of another with the same members. The call must follow.
; RUN: heddle-kernelc opt --passes=link-device-library --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

%int4 = type { i32, i32, i32, i32 }
%struct.__heddle_texel = type { i32, i32, i32, i32 }

; CHECK: call [[TYPE:%[^ ]+]] @__heddle_texture_fetch(
; CHECK: define {{.*}}[[TYPE]] @__heddle_texture_fetch(
define ptx_kernel void @kernel(i64 %texture, ptr %out) {
  store %int4 zeroinitializer, ptr %out
  %texel = call %struct.__heddle_texel @__heddle_texture_fetch(i32 0, i64 %texture, i32 0)
  store %struct.__heddle_texel %texel, ptr %out
  ret void
}

declare %struct.__heddle_texel @__heddle_texture_fetch(i32, i64, i32)
