define protected void @f(ptr %x) {
entry:
  %x.addr.stack = alloca ptr, addrspace(5)
  %x.addr = addrspacecast ptr addrspace(5) %x.addr.stack to ptr
  store ptr %x, ptr %x.addr
  %x1 = load ptr, ptr %x.addr
  %0 = atomicrmw fadd ptr %x1, float 1.000000e+00 syncscope("agent") monotonic
  ret void
}
