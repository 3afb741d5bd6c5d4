@resident = protected global i32 0
@linked_decl_tgt_ref_ptr = weak protected global ptr null
