// The version of hipSPARSE whose interface this is.
#pragma once

#define hipsparseVersionMajor 4
#define hipsparseVersionMinor 0
#define hipsparseVersionPatch 1
#define hipsparseVersionTweak 0
