// Names the platform, for programs that any C or C++ compiler builds.
#pragma once
#define HIP_INCLUDE_HIP_HIP_COMMON_H

#ifdef __HIP_PLATFORM_NVIDIA__
#error "Heddle is HIP's AMD platform on every device, NVIDIA's GPUs included. Do not define __HIP_PLATFORM_NVIDIA__."
#endif

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#ifndef __HEDDLE__
#define __HEDDLE__ 1
#endif

#define HIP_PUBLIC_API __attribute__((visibility("default")))
#define HIP_DEPRECATED(message) __attribute__((deprecated(message)))
#define HIP_DEPRECATED_MSG "HIP has deprecated this function."
