define i32 @change_on_stack() {
  %own = alloca i32, align 4
  %1 = load i32, ptr %own, align 4
  %new = add i32 %1, 1
  store i32 %new, ptr %own, align 4
  ret i32 %1
}

define i32 @change_unknown(ptr %a) {
  %is.on.stack = call i1 @llvm.nvvm.isspacep.local(ptr %a)
  br i1 %is.on.stack, label %1, label %3

1:                                                ; preds = %0
  %2 = load i32, ptr %a, align 4
  %new = add i32 %2, 1
  store i32 %new, ptr %a, align 4
  br label %4

3:                                                ; preds = %0
  %old = atomicrmw add ptr %a, i32 1 monotonic, align 4
  br label %4

4:                                                ; preds = %3, %1
  %5 = phi i32 [ %2, %1 ], [ %old, %3 ]
  ret i32 %5
}
