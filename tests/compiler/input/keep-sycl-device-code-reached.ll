; What kernels reach becomes internal, SYCL_EXTERNAL functions stay visible, and the host's code goes.
; RUN: heddle-kernelc opt --passes=keep-sycl-device-code --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=@host
target triple = "nvptx64-nvidia-cuda"

@host_counter = global i32 0

; CHECK: define internal void @helper()
define void @helper() {
  ret void
}

; CHECK: define void @exported()
define void @exported() "sycl_external" {
  ret void
}

define void @host_function() {
  store i32 1, ptr @host_counter
  ret void
}

; CHECK: define ptx_kernel void @kernel()
define ptx_kernel void @kernel() {
  call void @helper()
  ret void
}
