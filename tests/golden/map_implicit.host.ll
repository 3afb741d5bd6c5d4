@.offload_sizes = private constant [3 x i64] [i64 16, i64 8, i64 0]
@.offload_maptypes = private constant [3 x i64] [i64 547, i64 288, i64 17179869728]
