// The types of textures, under their older header's name.
#pragma once

#include <hip/texture_types.h>
