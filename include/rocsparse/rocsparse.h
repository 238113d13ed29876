// rocSPARSE: sparse linear algebra on device memory, in a stream's order. Link with -lrocsparse.
#ifndef ROCSPARSE_H
#define ROCSPARSE_H

#include <rocsparse/rocsparse-auxiliary.h>
#include <rocsparse/rocsparse-functions.h>
#include <rocsparse/rocsparse-version.h>

#endif
