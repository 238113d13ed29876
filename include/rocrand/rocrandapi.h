#pragma once

#define ROCRANDAPI __attribute__((visibility("default")))
