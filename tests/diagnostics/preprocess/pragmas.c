// Pragmas that are misspelt, unknown or malformed, and those that speak.
#pragma opm parallel // error: did you mean 'omp'?
#pragma OMP parallel // error: [misspelt-omp]
#pragma openmp parallel // error: [misspelt-omp]
#pragma parallel for // error: did you mean 'omp parallel'?
#pragma acc kernels // warning: unknown pragma 'acc' is ignored
#pragma GCC novelty // warning: unknown pragma 'GCC novelty'
#pragma weak something // error: [unsupported-pragma]
#pragma STDC FP_CONTRACT ON
#pragma GCC optimize("O3")
#pragma unroll 4

#pragma message("in " "pieces") // warning: in pieces
#pragma GCC warning "careful" // warning: careful
#pragma GCC error "no" // error: [error-directive]
#pragma push_macro(NAME) // error: [malformed-pragma]
int first = _Pragma 1; // error: _Pragma takes one string literal

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#pragma hidden
#pragma clang diagnostic error "-Wunknown-pragmas"
#pragma promoted // error: unknown pragma 'promoted'
#pragma GCC diagnostic pop
#pragma restored // warning: unknown pragma 'restored'
#pragma GCC diagnostic ignore "-Wall" // warning: expected 'push', 'pop', 'ignored'

#pragma GCC poison forbidden
int forbidden; // error: [poisoned-name]
