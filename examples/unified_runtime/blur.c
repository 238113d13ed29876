// Blurs an image through Unified Runtime, in plain C. Usage: blur blur.co
#include <stdio.h>
#include <stdlib.h>
#include <ur_api.h>

enum { kWidth = 64, kHeight = 48, kLargestProgram = 1 << 20 };

static ur_adapter_handle_t adapter;

static void check(ur_result_t result) {
  if (result == UR_RESULT_SUCCESS) return;
  const char* cause = "";
  int32_t code = 0;
  urAdapterGetLastError(adapter, &cause, &code);
  fprintf(stderr, "error %d: %s\n", (int)result, cause);
  exit(1);
}

static ur_kernel_handle_t load_kernel(ur_context_handle_t context, ur_device_handle_t device, const char* path) {
  static uint8_t container[kLargestProgram];
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    exit(1);
  }
  size_t size = fread(container, 1, sizeof container, file);
  fclose(file);

  const uint8_t* binary = container;
  ur_program_handle_t program;
  ur_kernel_handle_t kernel;
  check(urProgramCreateWithBinary(context, 1, &device, &size, &binary, NULL, &program));
  check(urProgramBuild(context, program, NULL));
  check(urKernelCreate(program, "blur", &kernel));
  check(urProgramRelease(program));  // The kernel keeps what it needs.
  return kernel;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: %s blur.co\n", argv[0]);
    return 2;
  }
  ur_platform_handle_t platform;
  ur_device_handle_t device;
  ur_context_handle_t context;
  ur_queue_handle_t queue;
  check(urLoaderInit(0, NULL));
  check(urAdapterGet(1, &adapter, NULL));
  check(urPlatformGet(adapter, 1, &platform, NULL));
  check(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, NULL));
  check(urContextCreate(1, &device, NULL, &context));
  check(urQueueCreate(context, device, NULL, &queue));

  // A chessboard of 0 and 1, which blurs to an even 0.5.
  static float texels[kHeight][kWidth];
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) texels[y][x] = (float)((x + y) % 2);
  }
  const ur_image_format_t format = {UR_IMAGE_CHANNEL_ORDER_R, UR_IMAGE_CHANNEL_TYPE_FLOAT};
  const ur_image_desc_t shape = {UR_STRUCTURE_TYPE_IMAGE_DESC, NULL, UR_MEM_TYPE_IMAGE2D, kWidth, kHeight};
  const ur_sampler_desc_t sampling = {UR_STRUCTURE_TYPE_SAMPLER_DESC, NULL, false,
                                      UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE, UR_SAMPLER_FILTER_MODE_LINEAR};
  ur_mem_handle_t image;
  ur_mem_handle_t result;
  ur_sampler_handle_t sampler;
  check(urMemImageCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, &format, &shape, texels, &image));
  check(urMemBufferCreate(context, UR_MEM_FLAG_WRITE_ONLY, sizeof texels, NULL, &result));
  check(urSamplerCreate(context, &sampling, &sampler));

  ur_kernel_handle_t kernel = load_kernel(context, device, argv[1]);
  const unsigned width = kWidth;
  check(urKernelSetArgMemObj(kernel, 0, NULL, result));
  check(urKernelSetArgValue(kernel, 1, sizeof width, NULL, &width));
  check(urKernelSetArgMemObj(kernel, 2, NULL, image));
  check(urKernelSetArgSampler(kernel, 3, NULL, sampler));

  // The offset leaves out the first row and column, which have no neighbours before them.
  const size_t offset[] = {1, 1};
  const size_t range[] = {kWidth - 1, kHeight - 1};
  check(urEnqueueKernelLaunch(queue, kernel, 2, offset, range, NULL, 0, NULL, 0, NULL, NULL));
  check(urEnqueueMemBufferRead(queue, result, true, 0, sizeof texels, texels, 0, NULL, NULL));

  int wrong = 0;
  for (int y = 1; y < kHeight; ++y) {
    for (int x = 1; x < kWidth; ++x) wrong += texels[y][x] != 0.5F;
  }
  char name[256];
  check(urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, sizeof name, name, NULL));
  printf("Blurred an image on %s: %d texels are wrong\n", name, wrong);

  check(urKernelRelease(kernel));
  check(urSamplerRelease(sampler));
  check(urMemRelease(result));
  check(urMemRelease(image));
  check(urQueueRelease(queue));
  check(urContextRelease(context));
  check(urAdapterRelease(adapter));
  check(urLoaderTearDown());
  return wrong != 0;
}
