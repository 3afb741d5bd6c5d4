// Each choice that is made at run time doubles the code.
#define CHOICE _Pragma("omp metadirective when(user = {condition(x)}: parallel)")

void nest(int x) {
  CHOICE CHOICE CHOICE CHOICE CHOICE CHOICE CHOICE CHOICE
  x++;

  CHOICE CHOICE CHOICE CHOICE CHOICE CHOICE CHOICE CHOICE
#pragma omp metadirective when(user = {condition(x)}: parallel) // error: [too-many-versions]
  x++;
}
