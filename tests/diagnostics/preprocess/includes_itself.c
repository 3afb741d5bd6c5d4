#include "includes_itself.c" // error: [include-limit]
