// rocSPARSE's handles, descriptors and messages.
#pragma once

#include <rocsparse/detail/dense_descriptors.h>
#include <rocsparse/detail/handles.h>
#include <rocsparse/detail/matrix_settings.h>
#include <rocsparse/detail/sparse_descriptors.h>

__HEDDLE_API const char* rocsparse_get_status_name(rocsparse_status status);
__HEDDLE_API const char* rocsparse_get_status_description(rocsparse_status status);
