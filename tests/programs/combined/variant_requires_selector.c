// The selector implementation={requires(...)} of OpenMP 5.1 picks a variant by the file's requirements.
#include <stdio.h>
#pragma omp requires unified_address

int with_one_address_space(void) { return 2; }
#pragma omp declare variant(with_one_address_space) match(implementation = {requires(unified_address)})
int which(void) { return 1; }

int main(void) { printf("%d\n", which()); }
