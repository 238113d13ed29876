// CPU implementations of the routines that cannot simply pass their arguments on to a Fortran function.
#pragma once

#include "libraries/hipblas/openblas.h"

namespace heddle::blas::runners {

// The Fortran functions for these return their result, whereas hipBLAS stores it through a pointer.
void dot(const Item& item);
void measure(const Item& item);
void find_index(const Item& item);

void dgmm(const Item& item);
void geam(const Item& item);
void trmm(const Item& item);

void gels(const Item& item);
void geqrf(const Item& item);
void getrf(const Item& item);
void getri(const Item& item);
void getrs(const Item& item);

}  // namespace heddle::blas::runners
