; A plain access is ordered with a release after it and with an acquire before it, whatever their addresses.
; RUN: heddle-kernelc opt --passes=order-lanes --block=64 "%s" | FileCheck "%s" --implicit-check-not='call void @heddle.order_lanes'

; CHECK: %ready = load atomic
; CHECK-NEXT: call void @heddle.order_lanes()
; CHECK-NEXT: %value = load
; CHECK-NEXT: store i32 %value
; CHECK-NEXT: call void @heddle.order_lanes()
; CHECK-NEXT: fence release
define ptx_kernel void @kernel(ptr %flag, ptr %input, ptr %output) {
  %ready = load atomic i32, ptr %flag acquire, align 4
  %value = load i32, ptr %input
  store i32 %value, ptr %output
  fence release
  ret void
}
