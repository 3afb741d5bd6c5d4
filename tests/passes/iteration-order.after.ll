define void @change_load_after_store(ptr %a, i64 %n) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %even = getelementptr inbounds [2 x i32], ptr %a, i64 %i
  %odd = getelementptr inbounds i32, ptr %even, i64 1
  store i32 1, ptr %even, align 4, !llvm.access.group
  %x = load i32, ptr %odd, align 4, !llvm.access.group
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
