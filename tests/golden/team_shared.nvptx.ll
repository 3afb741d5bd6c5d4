@tile_shared = internal addrspace(3) global [64 x float] undef
