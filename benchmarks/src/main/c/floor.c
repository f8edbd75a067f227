/* The launch loops of the benchmarks, in C. The caller passes the driver's functions, so this needs no vendor header. */
#include <stddef.h>
#include <stdint.h>

typedef int (*cu_launch)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **,
                         void **);
typedef int (*cl_set)(void *, unsigned, size_t, const void *);
typedef int (*cl_enqueue)(void *, void *, unsigned, const size_t *, const size_t *, const size_t *, unsigned,
                          const void *, void *);

/* The arguments of launch i, as Subject describes them. */
#define PREPARE                                                                                                        \
    int n = i & 1023;                                                                                                  \
    float a = i & 7;                                                                                                   \
    uint64_t x = buffers[i & 1], y = buffers[2 + (i & 1)];                                                             \
    void *values[12] = {&n, &a, &x, &y, &n, &a, &x, &x, &n, &a, &n, &a}

int cuda_launches(cu_launch launch, void *unused, void *kernel, void *stream, const uint64_t *buffers, int arguments,
                  int first, int count) {
    int status = 0;
    (void) unused, (void) arguments;
    for (int i = first; i != first + count && !status; i++) {
        PREPARE;
        status = launch(kernel, 1, 1, 1, 32, 1, 1, 0, stream, values, NULL);
    }
    return status;
}

int opencl_launches(cl_enqueue enqueue, cl_set set, void *kernel, void *queue, const uint64_t *buffers, int arguments,
                    int first, int count) {
    static const size_t sizes[12] = {4, 4, 8, 8, 4, 4, 8, 8, 4, 4, 4, 4}, items = 32;
    int status = 0;
    for (int i = first; i != first + count && !status; i++) {
        PREPARE;
        for (int j = 0; j < arguments; j++) status |= set(kernel, j, sizes[j], values[j]);
        status |= enqueue(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL);
    }
    return status;
}
