/* Stands in front of a real driver: counts its live handles, and fails one call. Shim.java writes functions.inc. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MAKES = 1, FREES = 2, RETURNS_OBJECT = 4, HAS_STATUS = 8, ALWAYS_RUNS = 16, POLLS = 32, NEVER_FAILS = 64 };

/* Every argument is an integer or a pointer, so a function that takes fewer than these never sees the rest. */
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l, long m, long n
typedef long (*any)(PARAMETERS);

static atomic_long countdown, live;
static const char *_Atomic previous;
static int status, one_context;
static void *driver;

void shim_fail(long nth, int code) { status = code, countdown = nth; }
long shim_countdown(void) { return countdown; }
long shim_live(void) { return live; }

__attribute__((constructor)) static void start(void) {
    driver = dlopen(DRIVER, RTLD_NOW);
    one_context = !!getenv("SHIM_ONE_CONTEXT");
    if (getenv("SHIM_FAIL")) shim_fail(atol(getenv("SHIM_FAIL")), atoi(getenv("SHIM_STATUS")));
}

static void claim_to_be_old(const char *name, const long *a) {
    if (!strcmp(name, "cuDriverGetVersion")) *(int *) a[0] = 12000;
    if (!strcmp(name, "clGetDeviceInfo") && (int) a[1] == 0x102F && a[3]) memcpy((char *) a[3], "OpenCL 1.2", 10);
}

/* NVIDIA's OpenCL is slow to make each context, so every later one is a share in the first. */
static long share_context(any create, const long *a) {
    static long first;
    if (!first) first = create(a[0], a[1], a[2], a[3], a[4], a[5], 0, 0, 0, 0, 0, 0, 0, 0);
    if (a[5]) *(int *) a[5] = 0;
    ((int (*)(long)) dlsym(driver, "clRetainContext"))(first);
    return first;
}

static long forward(any real, const char *name, int kind, int last, int event, const long *a) {
    int counts = !(kind & NEVER_FAILS) && !((kind & POLLS) && previous == name);
    if (counts) previous = name;
    int fails = counts && countdown > 0 && --countdown == 0;
    long result = 0;
    if (!fails || kind & (FREES | ALWAYS_RUNS)) {
        result = one_context && !strcmp(name, "clCreateContext")
            ? share_context(real, a)
            : real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
        int worked = kind & RETURNS_OBJECT ? result != 0 : (int) result == 0;
        live += (worked && (kind & MAKES || (event && a[event]))) - !!(kind & FREES);
        if (OLD) claim_to_be_old(name, a);
    }
    if (fails && kind & HAS_STATUS && a[last]) *(int *) a[last] = status;
    return fails && !(kind & RETURNS_OBJECT) ? status : result;
}

#define FUNCTION(name, kind, last, event)                                                                              \
    long name(PARAMETERS) {                                                                                            \
        static any real;                                                                                               \
        if (!real) real = (any) dlsym(driver, #name);                                                                  \
        return forward(real, #name, kind, last, event, (long[]){a, b, c, d, e, f, g, h, i, j, k, l, m, n});            \
    }
#include "functions.inc"
