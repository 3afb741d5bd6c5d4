@.offload_sizes = private constant [2 x i64] [i64 4, i64 8]
@.offload_maptypes = private constant [2 x i64] [i64 2, i64 8589934592]
