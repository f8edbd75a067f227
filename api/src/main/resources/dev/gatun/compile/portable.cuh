// OpenCL C's built-ins for CUDA. The user's code follows inside the namespace, where these names hide CUDA's own.
// docs/kernels.md lists the subset. The namespace is closed after the user's code.

template <class Pointer> struct gatun_local {
    unsigned long long offset;
    __device__ auto get() const {
        extern __shared__ __align__(16) unsigned char gatun_dynamic[];
        return (decltype(+*(Pointer *) 0)) (gatun_dynamic + offset);
    }
};

#pragma nv_diag_error 1835 // An attribute that CUDA would ignore.

#define __OPENCL_VERSION__ 120
#define __OPENCL_C_VERSION__ 120
#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define __ENDIAN_LITTLE__ 1
#define cl_khr_fp64 1
#define cl_khr_byte_addressable_store 1
#define cl_khr_global_int32_base_atomics 1
#define cl_khr_global_int32_extended_atomics 1
#define cl_khr_local_int32_base_atomics 1
#define cl_khr_local_int32_extended_atomics 1

#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2
#define CHAR_BIT 8
#define CHAR_MAX 127
#define CHAR_MIN (-128)
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffu
#define LONG_MAX 0x7fffffffffffffffL
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 0xffffffffffffffffUL
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define DBL_DIG 15
#define DBL_MANT_DIG 53
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
#define MAXFLOAT FLT_MAX
#define INFINITY __int_as_float(0x7f800000)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double) INFINITY)
#define NAN __int_as_float(0x7fffffff)
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI 0.3183098861837907
#define M_2_PI (M_1_PI * 2)
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 (M_SQRT2 / 2)
#define M_E_F ((float) M_E)
#define M_LOG2E_F ((float) M_LOG2E)
#define M_LOG10E_F ((float) M_LOG10E)
#define M_LN2_F ((float) M_LN2)
#define M_LN10_F ((float) M_LN10)
#define M_PI_F ((float) M_PI)
#define M_PI_2_F ((float) M_PI_2)
#define M_PI_4_F ((float) M_PI_4)
#define M_1_PI_F ((float) M_1_PI)
#define M_2_PI_F ((float) M_2_PI)
#define M_2_SQRTPI_F ((float) M_2_SQRTPI)
#define M_SQRT2_F ((float) M_SQRT2)
#define M_SQRT1_2_F ((float) M_SQRT1_2)

namespace gatun_cl {

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef size_t ulong;
typedef ptrdiff_t intptr_t;
typedef size_t uintptr_t;

// CUDA has these names too, with another size, alignment or meaning.
struct char3; struct uchar3; struct short3; struct ushort3; struct int3; struct uint3; struct float3;
struct long2; struct long3; struct long4; struct ulong2; struct ulong3; struct ulong4; struct double3; struct double4;
struct gatun_outside_the_portable_subset;
void any(gatun_outside_the_portable_subset &);
void all(gatun_outside_the_portable_subset &);

// `a << b` is rewritten as `a << gatun_shift() << b`, and `a <<= b` as `a <<= gatun_shift() = b`.
struct gatun_count { unsigned bits; };
struct gatun_shift {
    template <class N> constexpr gatun_count operator=(N n) const { return {(unsigned) n}; }
};
template <class T> struct gatun_shifted {
    T value;
    template <class N> constexpr T operator<<(N n) const { return value << (n & (8 * sizeof(T) - 1)); }
    template <class N> constexpr T operator>>(N n) const { return value >> (n & (8 * sizeof(T) - 1)); }
};
template <class T> constexpr auto operator<<(T a, gatun_shift) { return gatun_shifted<decltype(+a)>{+a}; }
template <class T> constexpr auto operator>>(T a, gatun_shift) { return gatun_shifted<decltype(+a)>{+a}; }
template <class T> auto operator<<=(T &a, gatun_count n) { return a = a << gatun_shift() << n.bits; }
template <class T> auto operator>>=(T &a, gatun_count n) { return a = a >> gatun_shift() >> n.bits; }

#define GATUN_PICK(v, d, otherwise) ((d) == 0 ? v.x : (d) == 1 ? v.y : (d) == 2 ? v.z : otherwise)
inline size_t get_local_id(uint d) { return GATUN_PICK(threadIdx, d, 0); }
inline size_t get_group_id(uint d) { return GATUN_PICK(blockIdx, d, 0); }
inline size_t get_local_size(uint d) { return GATUN_PICK(blockDim, d, 1); }
inline size_t get_num_groups(uint d) { return GATUN_PICK(gridDim, d, 1); }
inline size_t get_global_id(uint d) { return get_group_id(d) * get_local_size(d) + get_local_id(d); }
inline size_t get_global_size(uint d) { return get_num_groups(d) * get_local_size(d); }
inline size_t get_global_offset(uint) { return 0; }
inline void barrier(int) { __syncthreads(); }
inline void mem_fence(int) { __threadfence(); }
inline void read_mem_fence(int) { __threadfence(); }
inline void write_mem_fence(int) { __threadfence(); }

#define GATUN_ATOMICS(T, prefix) \
    inline T prefix##add(volatile T *p, T v) { return atomicAdd((T *) p, v); } \
    inline T prefix##sub(volatile T *p, T v) { return atomicSub((T *) p, v); } \
    inline T prefix##inc(volatile T *p) { return atomicAdd((T *) p, (T) 1); } \
    inline T prefix##dec(volatile T *p) { return atomicSub((T *) p, (T) 1); } \
    inline T prefix##xchg(volatile T *p, T v) { return atomicExch((T *) p, v); } \
    inline T prefix##cmpxchg(volatile T *p, T expected, T v) { return atomicCAS((T *) p, expected, v); } \
    inline T prefix##min(volatile T *p, T v) { return atomicMin((T *) p, v); } \
    inline T prefix##max(volatile T *p, T v) { return atomicMax((T *) p, v); } \
    inline T prefix##and(volatile T *p, T v) { return atomicAnd((T *) p, v); } \
    inline T prefix##or(volatile T *p, T v) { return atomicOr((T *) p, v); } \
    inline T prefix##xor(volatile T *p, T v) { return atomicXor((T *) p, v); }
GATUN_ATOMICS(int, atomic_)
GATUN_ATOMICS(uint, atomic_)
GATUN_ATOMICS(int, atom_)
GATUN_ATOMICS(uint, atom_)
inline float atomic_xchg(volatile float *p, float v) { return atomicExch((float *) p, v); }

#define GATUN_INTEGER(T, U) \
    inline T min(T a, T b) { return b < a ? b : a; } \
    inline T max(T a, T b) { return a < b ? b : a; } \
    inline T clamp(T x, T low, T high) { return min(max(x, low), high); } \
    inline U abs_diff(T a, T b) { return a < b ? (U) b - (U) a : (U) a - (U) b; } \
    inline U abs(T a) { return abs_diff(a, (T) 0); } \
    inline T popcount(T a) { return sizeof(T) == 8 ? __popcll((U) a) : __popc((U) a); } \
    inline T clz(T a) { return sizeof(T) == 8 ? __clzll((U) a) : __clz((U) a) - (32 - 8 * (int) sizeof(T)); } \
    inline T rotate(T a, T n) { return (U) a << (n & (8 * sizeof(T) - 1)) | (U) a >> (0 - n & (8 * sizeof(T) - 1)); }
GATUN_INTEGER(char, uchar)
GATUN_INTEGER(signed char, uchar)
GATUN_INTEGER(uchar, uchar)
GATUN_INTEGER(short, ushort)
GATUN_INTEGER(ushort, ushort)
GATUN_INTEGER(int, uint)
GATUN_INTEGER(uint, uint)
GATUN_INTEGER(long, unsigned long)
GATUN_INTEGER(unsigned long, unsigned long)
GATUN_INTEGER(long long, unsigned long long)
GATUN_INTEGER(unsigned long long, unsigned long long)
inline int mul24(int a, int b) { return __mul24(a, b); }
inline uint mul24(uint a, uint b) { return __umul24(a, b); }
inline int mad24(int a, int b, int c) { return mul24(a, b) + c; }
inline uint mad24(uint a, uint b, uint c) { return mul24(a, b) + c; }
template <class T> T mul_hi(T, T) = delete;
inline int mul_hi(int a, int b) { return __mulhi(a, b); }
inline uint mul_hi(uint a, uint b) { return __umulhi(a, b); }
inline ptrdiff_t mul_hi(ptrdiff_t a, ptrdiff_t b) { return __mul64hi(a, b); }
inline ulong mul_hi(ulong a, ulong b) { return __umul64hi(a, b); }
template <class T, class C> T select(T a, T b, C c) { return c ? b : a; }

#define GATUN_REAL(T) \
    inline T min(T a, T b) { return fmin(a, b); } \
    inline T max(T a, T b) { return fmax(a, b); } \
    inline T clamp(T x, T low, T high) { return fmin(fmax(x, low), high); } \
    inline T mad(T a, T b, T c) { return a * b + c; } \
    inline T mix(T a, T b, T t) { return a + (b - a) * t; } \
    inline T step(T edge, T x) { return x < edge ? 0 : 1; } \
    inline T smoothstep(T low, T high, T x) { \
        T t = clamp((x - low) / (high - low), (T) 0, (T) 1); \
        return t * t * (3 - 2 * t); \
    } \
    inline T sign(T x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0; } \
    inline T degrees(T x) { return x * (T) (180 / M_PI); } \
    inline T radians(T x) { return x * (T) (M_PI / 180); } \
    inline T pown(T x, int n) { return pow((double) x, (double) n); } \
    inline T powr(T x, T y) { \
        bool valid = x >= 0 && y == y && !(y == 0 && (x == 0 || x == INFINITY)) && !(x == 1 && fabs(y) == INFINITY); \
        return valid ? pow(fabs(x), y) : (T) NAN; \
    } \
    inline T sincos(T x, T *cosine) { return *cosine = cos(x), sin(x); } \
    inline int isnan(T x) { return x != x; } \
    inline int isinf(T x) { return fabs(x) == INFINITY; } \
    inline int isfinite(T x) { return fabs(x) < INFINITY; } \
    inline int signbit(T x) { return copysign((T) 1, x) < 0; }
GATUN_REAL(float)
GATUN_REAL(double)

#define GATUN_FAST(prefix) \
    inline float prefix##sin(float x) { return __sinf(x); } \
    inline float prefix##cos(float x) { return __cosf(x); } \
    inline float prefix##tan(float x) { return __tanf(x); } \
    inline float prefix##exp(float x) { return __expf(x); } \
    inline float prefix##exp2(float x) { return exp2f(x); } \
    inline float prefix##exp10(float x) { return __exp10f(x); } \
    inline float prefix##log(float x) { return __logf(x); } \
    inline float prefix##log2(float x) { return __log2f(x); } \
    inline float prefix##log10(float x) { return __log10f(x); } \
    inline float prefix##powr(float x, float y) { return __powf(x, y); } \
    inline float prefix##sqrt(float x) { return sqrtf(x); } \
    inline float prefix##rsqrt(float x) { return rsqrtf(x); } \
    inline float prefix##recip(float x) { return __fdividef(1, x); } \
    inline float prefix##divide(float x, float y) { return __fdividef(x, y); }
GATUN_FAST(native_)

#define GATUN_CONVERT(T, name) \
    template <class From> T convert_##name(From x) { return (T) x; } \
    template <class From> T as_##name(From x) { \
        static_assert(sizeof(From) == sizeof(T), "as_" #name " needs a value of the same size"); \
        T bits; \
        memcpy(&bits, &x, sizeof bits); \
        return bits; \
    }
GATUN_CONVERT(signed char, char)
GATUN_CONVERT(uchar, uchar)
GATUN_CONVERT(short, short)
GATUN_CONVERT(ushort, ushort)
GATUN_CONVERT(int, int)
GATUN_CONVERT(uint, uint)
GATUN_CONVERT(ptrdiff_t, long)
GATUN_CONVERT(ulong, ulong)
GATUN_CONVERT(float, float)
GATUN_CONVERT(double, double)

