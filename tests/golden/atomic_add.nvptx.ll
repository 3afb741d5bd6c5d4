define protected void @f(ptr %x) {
entry:
  %x.addr = alloca ptr
  store ptr %x, ptr %x.addr
  %x1 = load ptr, ptr %x.addr
  %0 = atomicrmw fadd ptr %x1, float 1.000000e+00 syncscope("device") monotonic
  ret void
}
