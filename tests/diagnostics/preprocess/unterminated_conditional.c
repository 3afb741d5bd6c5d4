#ifdef ABSENT // error: [unterminated-conditional]
int skipped;
