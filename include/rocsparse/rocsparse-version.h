// The version of rocSPARSE whose interface this is.
#pragma once

#define ROCSPARSE_VERSION_MAJOR 4
#define ROCSPARSE_VERSION_MINOR 0
#define ROCSPARSE_VERSION_PATCH 2
#define ROCSPARSE_VERSION_TWEAK 0
