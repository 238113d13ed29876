#ifndef ROCRAND_VERSION_H_
#define ROCRAND_VERSION_H_

// major * 100000 + minor * 100 + patch
#define ROCRAND_VERSION 400000

#endif
