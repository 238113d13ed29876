// The release of hipSOLVER whose interface this is.
#ifndef HIPSOLVER_VERSION_H
#define HIPSOLVER_VERSION_H

#define hipsolverVersionMajor 3
#define hipsolverVersionMinor 0
#define hipsolverVersionPatch 0
#define hipsolverVersionTweak 0

#endif
