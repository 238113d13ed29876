// Loads that carry a cache hint. The hint is dropped.
#pragma once

#include <heddle/qualifiers.h>

#define HEDDLE_HINTED_LOAD(name)           \
  template <class T>                       \
  HEDDLE_DEVICE T name(const T* address) { \
    return *address;                       \
  }
HEDDLE_HINTED_LOAD(__ldg)
HEDDLE_HINTED_LOAD(__ldca)
HEDDLE_HINTED_LOAD(__ldcg)
HEDDLE_HINTED_LOAD(__ldcs)
#undef HEDDLE_HINTED_LOAD
