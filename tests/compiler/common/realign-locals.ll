; A parameter with a large alignment is copied to a local, which has spare bytes and an address that is rounded up.
; RUN: heddle-kernelc opt --passes=realign-locals %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: define ptx_kernel void @where(ptr byval([4096 x i8]) align 128 %page
; CHECK: %[[ROOM:.*]] = alloca i8, i64 8064, align 128
; CHECK: %[[SKIP:.*]] = and i64 %{{.*}}, 4095
; CHECK: %[[COPY:.*]] = getelementptr i8, ptr %[[ROOM]], i64 %[[SKIP]]
; CHECK: memcpy{{.*}} %[[COPY]], ptr align 128 %page
; CHECK: store ptr %[[COPY]], ptr %out
define ptx_kernel void @where(ptr byval([4096 x i8]) align 4096 %page, ptr %out) {
  store ptr %page, ptr %out
  ret void
}
