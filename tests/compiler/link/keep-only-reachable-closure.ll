; What the kernel cannot reach goes. The rest becomes internal, except for variables that may change.
; RUN: heddle-kernelc opt --passes=keep-only-reachable --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=@unused
target triple = "nvptx64-nvidia-cuda"

; CHECK: @counter = global i32 0
; CHECK: @table = internal constant ptr @counter
@counter = global i32 0
@table = constant ptr @counter
@unused_variable = global i32 0

; CHECK: define ptx_kernel void @kernel()
define ptx_kernel void @kernel() {
  %address = call ptr @helper()
  ret void
}

; CHECK: define internal ptr @helper()
define ptr @helper() {
  ret ptr @table
}

define void @unused_function() {
  ret void
}
