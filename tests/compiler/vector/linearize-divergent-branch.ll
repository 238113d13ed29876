; A branch on which lanes disagree becomes a mask.
; RUN: heddle-kernelc opt --passes=linearize --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: icmp ult <8 x i32>
; CHECK: call void @llvm.masked.store.v8i32
define ptx_kernel void @kernel(ptr %out, i32 %count) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %is_inside = icmp ult i32 %id, %count
  br i1 %is_inside, label %inside, label %done
inside:
  %wide_id = sext i32 %id to i64
  %address = getelementptr i32, ptr %out, i64 %wide_id
  store i32 %id, ptr %address
  br label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
