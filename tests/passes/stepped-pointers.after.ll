define void @change_column(ptr %a, i32 %n, i32 %j) {
entry:
  %0 = sext i32 %j to i64
  %1 = getelementptr float, ptr %a, i64 %0
  %2 = call i64 asm "mul.wide.s32 $0, $1, $2;", "=l,r,n"(i32 %n, i32 4)
  br label %turn

turn:                                             ; preds = %turn, %entry
  %stepped = phi ptr [ %1, %entry ], [ %3, %turn ]
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.000000e+00, ptr %stepped, align 4
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  %3 = getelementptr i8, ptr %stepped, i64 %2
  br i1 %more, label %turn, label %done

done:                                             ; preds = %turn
  ret void
}

define void @change_difference(ptr %a, i32 %n, i32 %j) {
entry:
  %0 = sext i32 %j to i64
  %1 = sub i64 0, %0
  %2 = getelementptr float, ptr %a, i64 %1
  %3 = call i64 asm "mul.wide.s32 $0, $1, $2;", "=l,r,n"(i32 %n, i32 4)
  br label %turn

turn:                                             ; preds = %turn, %entry
  %stepped = phi ptr [ %2, %entry ], [ %4, %turn ]
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = sub nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.000000e+00, ptr %stepped, align 4
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  %4 = getelementptr i8, ptr %stepped, i64 %3
  br i1 %more, label %turn, label %done

done:                                             ; preds = %turn
  ret void
}
