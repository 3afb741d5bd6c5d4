// Linked into every `vgpu` and `cpu` image. libomptarget's host plugin loads an image from a
// temporary file and never removes it, so the image does, as soon as it is loaded.
#include <dlfcn.h>
#include <unistd.h>

[[gnu::constructor]] static void removeOwnFile() {
  Dl_info image;
  if (dladdr(reinterpret_cast<void *>(removeOwnFile), &image))
    unlink(image.dli_fname);
}
