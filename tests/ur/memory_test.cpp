// Buffers, images, USM and virtual memory.
#include <algorithm>

#include "fixture.h"

namespace {

using Ints = std::vector<int>;
using Bytes = std::vector<uint8_t>;
using Memory = Ur;

constexpr ur_image_format_t kOneByte{UR_IMAGE_CHANNEL_ORDER_R, UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8};

TEST_F(Memory, ImagesOfEveryTypeAndFormatMoveBetweenDevices) {
  const std::pair<ur_mem_type_t, ur_rect_region_t> shapes[] = {{UR_MEM_TYPE_IMAGE1D, {5, 1, 1}},
                                                               {UR_MEM_TYPE_IMAGE2D, {5, 3, 1}},
                                                               {UR_MEM_TYPE_IMAGE3D, {5, 3, 2}},
                                                               {UR_MEM_TYPE_IMAGE1D_ARRAY, {5, 3, 1}},
                                                               {UR_MEM_TYPE_IMAGE2D_ARRAY, {5, 3, 2}}};
  for (int order = 0; order <= UR_IMAGE_CHANNEL_ORDER_SRGBA; ++order) {
    for (int channel = 0; channel <= UR_IMAGE_CHANNEL_TYPE_FLOAT; ++channel) {
      const ur_image_format_t format{ur_image_channel_order_t(order), ur_image_channel_type_t(channel)};
      const auto [type, size] = shapes[(order + channel) % std::size(shapes)];
      ur_mem_handle_t from = make_image(type, size, format);
      ur_mem_handle_t to = make_image(type, size, format);
      Bytes written = counting<uint8_t>(ask<size_t>(urMemGetInfo, from, UR_MEM_INFO_SIZE), order);
      Bytes result(written.size());
      ok(urEnqueueMemImageWrite(queue, from, false, {}, size, 0, 0, written.data(), NO_EVENTS));
      ok(urEnqueueMemImageCopy(queues.back(), from, to, {}, {}, size, NO_EVENTS));
      ok(urEnqueueMemImageRead(queue, to, true, {}, size, 0, 0, result.data(), NO_EVENTS));
      ASSERT_EQ(result, written) << "order " << order << ", type " << channel;
    }
  }
}

TEST_F(Memory, RowsOfAnImageBecomeLayersOfAnArray) {
  Bytes texels = counting<uint8_t>(12);
  Bytes result(12);
  ur_mem_handle_t rows = make_image(UR_MEM_TYPE_IMAGE2D, {4, 3, 1}, kOneByte, texels.data());
  ur_mem_handle_t layers = make_image(UR_MEM_TYPE_IMAGE1D_ARRAY, {4, 3, 1}, kOneByte, result.data());
  ok(urEnqueueMemImageCopy(queue, rows, layers, {1, 0, 0}, {2, 1, 0}, {2, 2, 1}, NO_EVENTS));
  ok(urEnqueueMemImageRead(queue, layers, true, {}, {4, 3, 1}, 0, 0, result.data(), NO_EVENTS));
  EXPECT_EQ(result, (Bytes{0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 5, 6}));
  EXPECT_REFUSAL(OVERLAPPING_REGIONS, urEnqueueMemImageCopy(queue, rows, rows, {}, {1, 1, 0}, {2, 2, 1}, NO_EVENTS));
}

TEST_F(Memory, SizesAndOffsetsCannotWrap) {
  constexpr size_t kHalf = size_t{1} << 63;
  ur_mem_handle_t buffer = make_buffer(counting(16));
  ur_mem_handle_t image =
      make_image(UR_MEM_TYPE_IMAGE2D, {4, 4, 1}, {UR_IMAGE_CHANNEL_ORDER_RG, UR_IMAGE_CHANNEL_TYPE_FLOAT});
  int host[64]{};
  void* view = nullptr;
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueMemBufferWrite(queue, buffer, true, SIZE_MAX, 2, host, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueMemBufferFill(queue, buffer, host, 4, SIZE_MAX - 3, 8, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_SIZE,
                 urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_READ, SIZE_MAX, 2, NO_EVENTS, &view));
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueMemBufferWriteRect(queue, buffer, true, {0, kHalf, 0}, {}, {2, 1, 1}, 2, 0, 0,
                                                           0, host, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_SIZE,
                 urEnqueueMemImageWrite(queue, image, true, {kHalf, 0, 0}, {1, 1, 1}, 0, 0, host, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_SIZE,
                 urEnqueueMemImageWrite(queue, image, true, {}, {kHalf + 1, 1, 1}, 0, 0, host, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueUSMFill2D(queue, make_shared<int>(4), kHalf, 1, host, 1, 2, NO_EVENTS));
  const ur_buffer_region_t region{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, SIZE_MAX, 2};
  ur_mem_handle_t made = nullptr;
  EXPECT_REFUSAL(INVALID_BUFFER_SIZE, urMemBufferPartition(buffer, 0, UR_BUFFER_CREATE_TYPE_REGION, &region, &made));
  EXPECT_REFUSAL(INVALID_USM_SIZE, urUSMDeviceAlloc(context, device, nullptr, nullptr, SIZE_MAX, &view));
  const ur_image_desc_t huge{UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, UR_MEM_TYPE_IMAGE2D, kHalf, 2};
  EXPECT_REFUSAL(INVALID_IMAGE_SIZE, urMemImageCreate(context, 0, &kOneByte, &huge, nullptr, &made));
  EXPECT_EQ(read(queue, buffer), counting(16));
}

TEST_F(Memory, AMappingMayEndOnAnotherDevice) {
  for (const ur_mem_flags_t flags : {UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER + 0, UR_MEM_FLAG_USE_HOST_POINTER + 0,
                                     UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER | UR_MEM_FLAG_ALLOC_HOST_POINTER}) {
    Ints host = counting(4);
    const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, host.data()};
    ur_mem_handle_t buffer = nullptr;
    ok(urMemBufferCreate(context, flags, 16, &properties, &buffer));
    const int nine = 9;
    ok(urEnqueueMemBufferFill(queue, buffer, &nine, 4, 0, 8, NO_EVENTS));
    void* view = nullptr;
    ok(urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_READ | UR_MAP_FLAG_WRITE, 4, 8, NO_EVENTS, &view));
    int* values = static_cast<int*>(view);
    EXPECT_EQ(values == &host[1], flags == UR_MEM_FLAG_USE_HOST_POINTER);
    values[1] += values[0];
    ok(urEnqueueMemUnmap(queues.back(), buffer, view, NO_EVENTS));
    EXPECT_REFUSAL(INVALID_VALUE, urEnqueueMemUnmap(queue, buffer, view, NO_EVENTS));
    for (ur_queue_handle_t on : queues) EXPECT_EQ(read(on, buffer), (Ints{9, 9, 11, 3}));
    ok(urEnqueueMemBufferFill(queue, buffer, &nine, 4, 12, 4, NO_EVENTS));
    ok(urMemRelease(buffer));
    EXPECT_EQ(host, (flags == UR_MEM_FLAG_USE_HOST_POINTER ? Ints{9, 9, 11, 9} : counting(4)));
  }
}

TEST_F(Memory, OnlyContextsOfOneSameDeviceShareBuffers) {
  ur_context_handle_t other = nullptr;
  ur_queue_handle_t on = nullptr;
  ok(urContextCreate(1, &device, nullptr, &other));
  ok(urQueueCreate(own(other, urContextRelease), device, nullptr, &on));
  int value = 0;
  const bool is_shared = all_devices().size() == 1;
  EXPECT_EQ(urEnqueueMemBufferRead(own(on, urQueueRelease), make_buffer({5}), true, 0, sizeof value, &value, NO_EVENTS),
            is_shared ? UR_RESULT_SUCCESS : UR_RESULT_ERROR_INVALID_CONTEXT);
  EXPECT_EQ(value, is_shared ? 5 : 0);
}

TEST_F(Memory, APatternRunsOnAcrossRows) {
  constexpr size_t kPitch = 13;
  constexpr size_t kHeight = 16;
  const Bytes pattern = counting<uint8_t>(16, 1);
  for (const size_t width : {1, 3, 6, 8, 13}) {
    for (const size_t length : {1, 4, 16}) {
      auto* rows = make_shared<uint8_t>(kPitch * kHeight);
      ok(urEnqueueUSMFill2D(queue, rows, kPitch, length, pattern.data(), width, kHeight, NO_EVENTS));
      ok(urQueueFinish(queue));
      for (size_t at = 0; at < kPitch * kHeight; ++at) {
        ASSERT_EQ(rows[at], at % kPitch < width ? pattern[(at / kPitch * width + at % kPitch) % length] : 0)
            << "width " << width << ", pattern " << length << ", byte " << at;
      }
    }
  }
}

TEST_F(Memory, APoolReusesAndZeroesItsBlocks) {
  ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, nullptr, UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK};
  ur_usm_pool_handle_t pool = nullptr;
  ok(urUSMPoolCreate(context, &desc, &pool));
  void* first = nullptr;
  void* second = nullptr;
  ok(urUSMHostAlloc(context, nullptr, own(pool, urUSMPoolRelease), 100, &first));
  std::fill_n(static_cast<char*>(first), 100, 'x');
  ok(urUSMFree(context, first));
  EXPECT_REFUSAL(INVALID_MEM_OBJECT, urUSMFree(context, first));
  ok(urUSMHostAlloc(context, nullptr, pool, 100, &second));
  EXPECT_EQ(second, first);
  EXPECT_EQ(std::string(static_cast<char*>(second), 100), std::string(100, '\0'));
  EXPECT_EQ(ask<ur_usm_pool_handle_t>(urUSMGetMemAllocInfo, context, second, UR_USM_ALLOC_INFO_POOL), pool);
}

TEST_F(Memory, IsAllocatedAndFreedInAQueuesOrder) {
  ur_usm_pool_handle_t pool = nullptr;
  ok(urUSMPoolGetDefaultDevicePoolExp(context, device, &pool));
  for (const auto allocate : {urEnqueueUSMDeviceAllocExp, urEnqueueUSMSharedAllocExp, urEnqueueUSMHostAllocExp}) {
    void* block = nullptr;
    const int seven = 7;
    Ints result(256);
    ok(allocate(queue, nullptr, 1024, nullptr, 0, nullptr, &block, nullptr));
    EXPECT_EQ(ask<size_t>(urUSMPoolGetInfo, pool, UR_USM_POOL_INFO_USED_CURRENT_EXP), 1024U);
    ok(urEnqueueUSMFill(queue, block, sizeof seven, &seven, 1024, NO_EVENTS));
    ok(urEnqueueUSMMemcpy(queue, false, result.data(), block, 1024, NO_EVENTS));
    ok(urEnqueueUSMFreeExp(queue, nullptr, block, NO_EVENTS));
    ok(urQueueFinish(queue));
    EXPECT_EQ(result, Ints(256, 7));
    ok(urUSMPoolTrimToExp(context, device, pool, 0));
    EXPECT_EQ(ask<size_t>(urUSMPoolGetInfo, pool, UR_USM_POOL_INFO_RESERVED_CURRENT_EXP), 0U);
  }
}

TEST_F(Memory, PhysicalMemoryShowsWhereverItIsMapped) {
  constexpr auto kFull = UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE;
  const auto page =
      ask<size_t>(urVirtualMemGranularityGetInfo, context, nullptr, 1, UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM);
  for (size_t index = 0; index < queues.size(); ++index) {
    ur_queue_handle_t on = queues[index];
    ur_physical_mem_handle_t physical = nullptr;
    void* reserved = nullptr;
    ok(urPhysicalMemCreate(context, all_devices()[index], 2 * page, nullptr, &physical));
    ok(urVirtualMemReserve(context, nullptr, 4 * page, &reserved));
    char* start = static_cast<char*>(reserved);
    // The pages are 0, 1, 1 and none.
    ok(urVirtualMemMap(context, start, 2 * page, physical, 0, kFull));
    EXPECT_REFUSAL(INVALID_VALUE, urVirtualMemMap(context, start + page, page, physical, 0, kFull));
    EXPECT_REFUSAL(INVALID_SIZE, urVirtualMemMap(context, start + 2 * page, 2 * page, physical, page, kFull));
    ok(urVirtualMemMap(context, start + 2 * page, page, physical, page, kFull));
    ok(urPhysicalMemRelease(physical));

    Ints values{1, 2};
    ok(urEnqueueUSMMemcpy(on, true, start + 2 * page - 4, values.data(), 8, NO_EVENTS));
    ur_kernel_handle_t add = make_kernel("add");
    ok(urKernelSetArgPointer(add, 0, nullptr, start + page));
    ok(urKernelSetArgValue(add, 1, sizeof(int), nullptr, &values[1]));
    ok(launch(on, add, 1));
    ok(urVirtualMemSetAccess(context, start + page, page, UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY));
    ok(urEnqueueUSMMemcpy(on, true, values.data(), start + 2 * page - 4, 8, NO_EVENTS));
    EXPECT_EQ(values, (Ints{1, 4}));
    EXPECT_EQ(ask<uint32_t>(urVirtualMemGetInfo, context, start, page, UR_VIRTUAL_MEM_INFO_ACCESS_MODE),
              uint32_t{kFull});
    EXPECT_REFUSAL(INVALID_OPERATION, urEnqueueUSMMemcpy(on, true, start + page, values.data(), 4, NO_EVENTS));
    EXPECT_REFUSAL(INVALID_VALUE, urEnqueueUSMMemcpy(on, true, values.data(), start + 3 * page - 4, 8, NO_EVENTS));
    ok(urVirtualMemUnmap(context, start, page));
    EXPECT_REFUSAL(INVALID_VALUE, urVirtualMemUnmap(context, start, 2 * page));
    ok(urVirtualMemFree(context, start, 4 * page));
  }
}

}  // namespace
