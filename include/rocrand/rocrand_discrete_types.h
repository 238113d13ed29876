// The tables of a discrete distribution. The struct and its arrays are in device memory.
#ifndef ROCRAND_DISCRETE_TYPES_H_
#define ROCRAND_DISCRETE_TYPES_H_

struct rocrand_discrete_distribution_st {
  unsigned int size;    // The number of outcomes.
  unsigned int offset;  // The lowest outcome.
  // Walker's alias method: a draw that lands in slot i gives i with probability[i], and otherwise alias[i].
  unsigned int* alias;
  double* probability;
  double* cdf;
};
typedef struct rocrand_discrete_distribution_st* rocrand_discrete_distribution;

#endif
