#ifndef HIPRAND_VERSION_H_
#define HIPRAND_VERSION_H_

// major * 100000 + minor * 100 + patch
#define HIPRAND_VERSION 300000

#endif
