; With warps of 64, the size is a constant and a lane's id comes from its thread's number.
; RUN: heddle-kernelc opt --passes=bind-wide-warps --sm=90 --warp-size=64 "%s" | FileCheck "%s"

declare i32 @__heddle_warp_size()
declare i32 @__heddle_lane_id()

; CHECK: define range(i32 0, 64) i32 @__heddle_lane_id()
; CHECK: [[LANE:%.*]] = and i32 %{{.*}}, 63
; CHECK-NEXT: ret i32 [[LANE]]
; CHECK: sub i32 64, %lane
define ptx_kernel void @kernel(ptr %out) {
  %size = call i32 @__heddle_warp_size()
  %lane = call i32 @__heddle_lane_id()
  %rest = sub i32 %size, %lane
  store i32 %rest, ptr %out
  ret void
}
