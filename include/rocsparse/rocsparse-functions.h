// rocSPARSE's routines.
#pragma once

#include <rocsparse/detail/banded.h>
#include <rocsparse/detail/checks.h>
#include <rocsparse/detail/configured.h>
#include <rocsparse/detail/conversions.h>
#include <rocsparse/detail/factorizations.h>
#include <rocsparse/detail/generic.h>
#include <rocsparse/detail/generic_sparse.h>
#include <rocsparse/detail/level1.h>
#include <rocsparse/detail/orders.h>
#include <rocsparse/detail/products.h>
#include <rocsparse/detail/pruning.h>
#include <rocsparse/detail/solves.h>
#include <rocsparse/detail/sums.h>
