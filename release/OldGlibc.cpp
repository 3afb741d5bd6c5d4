// Debian's ANTLR reads this variable of glibc 2.32. False is always safe.
extern "C" {
char __libc_single_threaded = 0;
}
