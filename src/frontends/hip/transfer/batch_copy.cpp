// Many copies in one call.
#include <vector>

#include "frontends/hip/command/node_parameters.h"
#include "frontends/hip/image/array.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

void submit_all(hipStream_t stream, size_t count, size_t* failed, const auto& describe) {
  const auto queue = find_queue(stream);
  std::vector<Command> commands;
  for (size_t index = 0; index < count; ++index) {
    offer(failed, index);
    const CopyRequest request = describe(index);
    commands.push_back(for_queue(*queue, copy_command(request), request));
  }
  offer(failed, SIZE_MAX);
  for (Command& command : commands) queue->submit_copy(std::move(command));
}

size_t texel_bytes(const hipMemcpy3DOperand& operand) {
  need(operand.type == hipMemcpyOperandTypePointer || operand.type == hipMemcpyOperandTypeArray);
  if (operand.type == hipMemcpyOperandTypePointer) return 0;
  return find_image(operand.op.array.array, hipErrorInvalidValue)->shape().format.bytes();
}

CopyEnd to_end(const hipMemcpy3DOperand& operand, size_t unit) {
  if (operand.type == hipMemcpyOperandTypePointer)
    return {{operand.op.ptr.ptr, checked_multiply(operand.op.ptr.rowLength, unit), 0, operand.op.ptr.layerHeight}};
  const auto& [array, offset] = operand.op.array;
  need(texel_bytes(operand) == unit);
  return {{}, array, {checked_multiply(offset.x, unit), offset.y, offset.z}};
}

}  // namespace

hipError_t hipMemcpyBatchAsync(void** to, void** from, size_t* bytes, size_t count, hipMemcpyAttributes*, size_t*,
                               size_t, size_t* failed, hipStream_t stream) {
  return api([&] {
    offer(failed, SIZE_MAX);
    need(to != nullptr && from != nullptr && bytes != nullptr && count != 0);
    submit_all(stream, count, failed,
               [&](size_t index) { return linear_copy(to[index], from[index], bytes[index], hipMemcpyDefault); });
  });
}

hipError_t hipMemcpy3DBatchAsync(size_t count, hipMemcpy3DBatchOp* copies, size_t* failed, unsigned long long flags,
                                 hipStream_t stream) {
  return api([&] {
    offer(failed, SIZE_MAX);
    need(copies != nullptr && count != 0 && flags == 0);
    submit_all(stream, count, failed, [&](size_t index) {
      const hipMemcpy3DBatchOp& copy = copies[index];
      const size_t unit = std::max({texel_bytes(copy.dst), texel_bytes(copy.src), size_t{1}});
      const Extent extent{checked_multiply(copy.extent.width, unit), copy.extent.height, copy.extent.depth};
      return CopyRequest{to_end(copy.dst, unit), to_end(copy.src, unit), extent};
    });
  });
}
