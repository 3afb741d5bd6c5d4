define internal void @change_region() {
  %x = alloca [4 x i8], align 4
  store i32 1, ptr %x, align 4
  ret void
}

define internal void @change_in_spmd_kernel() {
  %x = alloca [4 x i8], align 4
  store i32 1, ptr %x, align 4
  ret void
}
