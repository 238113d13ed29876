; A variable of the runtime's gets its address from the table, and the module's own constant stays.
; RUN: heddle-kernelc opt --passes=lower-variable-table --sm=90 "%s" | FileCheck "%s" --implicit-check-not=@weight
target triple = "nvptx64-nvidia-cuda"

; CHECK: @own = internal constant i32 1
; CHECK: @heddle_variable_table = addrspace(4) externally_initialized global [1 x ptr addrspace(1)]
@weight = externally_initialized constant i32 0 "heddle-module"="0" "heddle-name"="weight"
@own = internal constant i32 1

; CHECK: [[ENTRY:%.*]] = load ptr addrspace(1), ptr addrspace(4) @heddle_variable_table
; CHECK: [[ADDRESS:%.*]] = addrspacecast ptr addrspace(1) [[ENTRY]] to ptr
; CHECK: load i32, ptr [[ADDRESS]], align 4, !invariant.load
; CHECK: load i32, ptr @own
define ptx_kernel void @kernel() {
  %first = load i32, ptr @weight
  %second = load i32, ptr @own
  ret void
}
