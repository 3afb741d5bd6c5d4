define internal void @mapper_default(ptr %list, ptr %elements, i64 %bytes) {
entry:
  br label %element.test

element.test:
  %element = phi i64 [ 0, %entry ], [ %element.next, %element.body ]
  %0 = icmp ult i64 %element, %bytes
  br i1 %0, label %element.body, label %element.end

element.body:
  %v = getelementptr inbounds i8, ptr %elements, i64 %element
  %data.addr = getelementptr inbounds i8, ptr %v, i64 8
  %data = load ptr, ptr %data.addr
  %data.addr1 = getelementptr inbounds i8, ptr %v, i64 8
  %data2 = load ptr, ptr %data.addr1
  %element.addr = getelementptr inbounds double, ptr %data2, i64 0
  %value = load i32, ptr %v
  %converted = sext i32 %value to i64
  %bytes3 = mul i64 %converted, 8
  %data.addr4 = getelementptr inbounds i8, ptr %v, i64 8
  call void @__ompc_push_component(ptr %list, ptr %v, ptr %v, i64 16, i64 3, ptr @.string.1, ptr null)
  call void @__ompc_push_component(ptr %list, ptr %data, ptr %element.addr, i64 %bytes3, i64 3, ptr @.string.2, ptr null)
  call void @__ompc_push_component(ptr %list, ptr %data.addr4, ptr %element.addr, i64 8, i64 16384, ptr @.string.2, ptr null)
  %element.next = add nuw i64 %element, 16
  br label %element.test

element.end:
  ret void
}
