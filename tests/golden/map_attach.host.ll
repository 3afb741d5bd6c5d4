@.offload_sizes = private constant [3 x i64] [i64 16, i64 64, i64 8]
@.offload_maptypes = private constant [3 x i64] [i64 1, i64 1, i64 16384]
