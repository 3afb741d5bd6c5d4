// flags: -Wall
int a; // warning: this comment ends in '\
int b;
