// Spells a kernel's parameter types as numbers in a symbol's name, which NVRTC reports without running anything.
// The numbers are those of CType.decode, plus the flags below. Scalars are in the order of the Scalar enum.

struct __half;
struct __half2;
struct __nv_bfloat16;
template <class Pointer> struct gatun_local;

namespace gatun_probe {
typedef unsigned long long u64;
enum : u64 { POINTER = 1 << 20, CONST = 1 << 21, LOCAL = 1 << 22, VOID = 12, STRUCT = 13 };

template <u64 Scalar, u64 Width> struct is { enum : u64 { code = 0ull | Scalar | Width << 8 }; };
template <class T, bool = __is_enum(T)> struct kind : is<STRUCT, 1> {};
template <class T> struct kind<T, true> : kind<__underlying_type(T)> {};
template <class T, size_t N> struct kind<T[N], false> : kind<T> {};
template <class T> struct kind<T[], false> : kind<T> {};

#define GATUN_KIND(T, scalar, width) template <> struct kind<T, false> : is<scalar, width> {};
#define GATUN_KINDS(T, vector, scalar) GATUN_KIND(T, scalar, 1) GATUN_KIND(vector##1, scalar, 1) \
    GATUN_KIND(vector##2, scalar, 2) GATUN_KIND(vector##3, scalar, 3) GATUN_KIND(vector##4, scalar, 4)
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1215, 1444 // CUDA 13 deprecates the plain names of the 32-byte vectors.
GATUN_KIND(bool, 0, 1)
GATUN_KIND(char, (char) -1 < 1 ? 1 : 2, 1)
GATUN_KINDS(signed char, char, 1)
GATUN_KINDS(unsigned char, uchar, 2)
GATUN_KINDS(short, short, 3)
GATUN_KINDS(unsigned short, ushort, 4)
GATUN_KINDS(int, int, 5)
GATUN_KINDS(unsigned, uint, 6)
GATUN_KINDS(long, long, sizeof(long) == 8 ? 7 : 5)
GATUN_KINDS(unsigned long, ulong, sizeof(long) == 8 ? 8 : 6)
GATUN_KINDS(long long, longlong, 7)
GATUN_KINDS(unsigned long long, ulonglong, 8)
GATUN_KINDS(float, float, 10)
GATUN_KINDS(double, double, 11)
#pragma nv_diagnostic pop
#if __CUDACC_VER_MAJOR__ >= 13
GATUN_KIND(double4_16a, 11, 4) GATUN_KIND(longlong4_16a, 7, 4) GATUN_KIND(ulonglong4_16a, 8, 4)
GATUN_KIND(double4_32a, 11, 4) GATUN_KIND(longlong4_32a, 7, 4) GATUN_KIND(ulonglong4_32a, 8, 4)
#endif
GATUN_KIND(char16_t, 4, 1)
GATUN_KIND(char32_t, 6, 1)
GATUN_KIND(__half, 9, 1)
GATUN_KIND(__half2, 9, 2)
GATUN_KIND(__nv_bfloat16, 4, 1)
GATUN_KIND(void, VOID, 1)
#undef GATUN_KINDS
#undef GATUN_KIND

template <u64 N> struct log2 { enum : u64 { value = 1 + log2<N / 2>::value }; };
template <> struct log2<1> { enum : u64 { value = 0 }; };
template <class T, class = size_t> struct extent { enum : u64 { code = 0 }; };
template <class T> struct extent<T, decltype(sizeof(T))> {
    enum : u64 { code = 0ull | (u64) sizeof(T) << 32 | log2<alignof(T)>::value << 16 };
};

template <class T> struct type { enum : u64 { code = 0ull | kind<T>::code | extent<T>::code }; };
template <class T> struct type<const T> { enum : u64 { code = 0ull | type<T>::code | CONST }; };
template <class T> struct type<volatile T> : type<T> {};
template <class T> struct type<T &> : type<T> {}; // An array's element, to decltype.
template <class T> struct type<const volatile T> : type<const T> {};

template <class T> struct parameter : type<T> {};
template <class T> struct parameter<T *> { enum : u64 { code = 0ull | type<T>::code | POINTER }; };
template <class P> struct parameter<gatun_local<P>> {
    enum : u64 { code = 0ull | parameter<decltype(+*(P *) 0)>::code | LOCAL };
};

template <u64... Codes> struct numbers {};
template <class Kernel> struct parameters;
template <class... P> struct parameters<void(P...)> { typedef numbers<parameter<P>::code...> gatun_list; };
template <class... P> struct parameters<void(P...) noexcept> : parameters<void(P...)> {};
}

template <class Kernel> using gatun_parameters = typename gatun_probe::parameters<Kernel>::gatun_list;
template <class Numbers> __device__ char gatun_answer;

// What a kernel's nth parameter is, or points to.
namespace gatun_probe {
template <class T> struct target { typedef T gatun_type; };
template <class T> struct target<T *> { typedef T gatun_type; };
template <class P> struct target<gatun_local<P>> : target<decltype(+*(P *) 0)> {};
template <int N, class Kernel> struct nth;
template <class First, class... Rest> struct nth<0, void(First, Rest...)> : target<First> {};
template <int N, class First, class... Rest> struct nth<N, void(First, Rest...)> : nth<N - 1, void(Rest...)> {};
}
template <int N, class Kernel> using gatun_parameter = typename gatun_probe::nth<N, Kernel>::gatun_type;
template <class T> using gatun_code = gatun_probe::type<T>;
