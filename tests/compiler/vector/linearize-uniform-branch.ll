; A branch on which lanes agree stays a branch, and its sides keep all their lanes.
; RUN: heddle-kernelc opt --passes=linearize --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[IS_WANTED:%.*]] = icmp {{[a-z]+}} i32 %{{.*}}, 7
; CHECK: br i1 [[IS_WANTED]]
; CHECK: call void @llvm.masked.store{{.*}} <8 x i1> splat (i1 true))
define ptx_kernel void @kernel(ptr %out, i32 %choice) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %is_wanted = icmp eq i32 %choice, 7
  br i1 %is_wanted, label %wanted, label %done
wanted:
  %wide_id = sext i32 %id to i64
  %address = getelementptr i32, ptr %out, i64 %wide_id
  store i32 %id, ptr %address
  br label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
