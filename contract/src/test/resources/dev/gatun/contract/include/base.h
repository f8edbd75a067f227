#define BASE 40
