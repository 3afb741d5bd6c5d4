// Labels, cases and returns.
void release(int *);

void misplaced(int x) {
  break; // error: 'break' is not inside a loop or a switch
  switch (x) {
  default:
    continue; // error: 'continue' is not inside a loop
  }
  case 1:; // error: 'case' is not inside a switch
  goto dnoe; // error: has no label 'dnoe'; did you mean 'done'?
done:
done:; // error: 'done' is already defined
}

void cases(int x, double d) {
  switch (d) { // error: the value of a switch must be an integer
  case 1:;
  }
  switch (x) {
  case 1 ... 5:
  case 3: // error: this switch already has a case for 3
  case 9 ... 7: // warning: this range is empty
  case x: // error: the value of a case must be known at compile time
  default:
  default:; // error: already has a 'default'
  }
}

void scopes(int n) {
  goto inside; // error: cannot jump into the scope of 'a', whose size is computed at run time
  {
    int a[n];
  inside:
    goto inside;
  }
  switch (n) {
    __attribute__((cleanup(release))) int guard;
  case 0:; // error: which has a cleanup function
  }
  n = ({ within: 1; });
  goto within; // error: cannot jump into a statement expression
}

int no_value(void) { return; } // warning: should return a value of type 'int'
void a_value(void) { return 1; } // warning: this value is thrown away
