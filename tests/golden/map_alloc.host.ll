@.offload_sizes = private constant [1 x i64] [i64 8]
@.offload_maptypes = private constant [1 x i64] [i64 32]
