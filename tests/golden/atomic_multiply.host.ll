define dso_local void @f(ptr %x) {
entry:
  %x.addr = alloca ptr
  %x1x.new.val = alloca i32
  store ptr %x, ptr %x.addr
  %x1 = load ptr, ptr %x.addr
  %x1.atomic.load = load atomic i32, ptr %x1 monotonic
  br label %x1.atomic.cont

x1.atomic.cont:
  %0 = phi i32 [ %x1.atomic.load, %entry ], [ %3, %x1.atomic.cont ]
  %product = mul nsw i32 %0, 3
  store i32 %product, ptr %x1x.new.val
  %1 = load i32, ptr %x1x.new.val
  %2 = cmpxchg ptr %x1, i32 %0, i32 %1 monotonic monotonic
  %3 = extractvalue { i32, i1 } %2, 0
  %4 = extractvalue { i32, i1 } %2, 1
  br i1 %4, label %x1.atomic.exit, label %x1.atomic.cont

x1.atomic.exit:
  ret void
}
