@.offload_sizes = private constant [1 x i64] [i64 16]
@.offload_maptypes = private constant [1 x i64] [i64 161]
