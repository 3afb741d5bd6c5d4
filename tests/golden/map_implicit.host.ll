@.offload_sizes = private constant [3 x i64] [i64 16, i64 8, i64 0]
@.offload_maptypes = private constant [3 x i64] [i64 17592186044963, i64 1099511628064, i64 18708877541920]
