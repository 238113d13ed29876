; Calls and locals go, but a read of shared memory stays although the thread has just written there.
; RUN: heddle-kernelc opt --passes=inline-into-kernel "%s" | FileCheck "%s" --implicit-check-not=@twice --implicit-check-not=alloca

@slots = addrspace(3) global [4096 x i32] undef
declare i32 @__heddle_thread_id_x()

define internal i32 @twice(ptr %value) {
  %loaded = load i32, ptr %value
  %sum = add i32 %loaded, %loaded
  ret i32 %sum
}

; CHECK: add i32 %x, %x
; CHECK: load i32, ptr addrspace(3) @slots
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__heddle_thread_id_x()
  %local = alloca i32
  store i32 %x, ptr %local
  %result = call i32 @twice(ptr %local)
  store i32 %result, ptr addrspace(3) @slots
  %winner = load i32, ptr addrspace(3) @slots
  store i32 %winner, ptr %out
  ret void
}
