// Everything that depends on the compiler or the operating system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <system_error>

#if defined(_WIN32)
#include <thread>
// Declared here because <windows.h> makes macros of plain words, such as `near`.
extern "C" {
__declspec(dllimport) void* __stdcall VirtualAlloc(void*, std::size_t, unsigned long, unsigned long);
__declspec(dllimport) int __stdcall VirtualFree(void*, std::size_t, unsigned long);
__declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long);
}
#else
#include <pthread.h>
#include <sys/mman.h>
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define FISHCORE_X86 1
// GCC 12 takes the undefined vectors inside its own intrinsics for a fault.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif
#if defined(__AVX512VPOPCNTDQ__)
#define FISHCORE_AVX512 1
#endif
#elif defined(__aarch64__)
#define FISHCORE_NEON 1
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define FISHCORE_WASM 1
#include <wasm_simd128.h>
#endif

#if defined(_MSC_VER)
#include <intrin.h>
#define FISHCORE_INLINE __forceinline
#define FISHCORE_KEEP_LOOP
#define FISHCORE_UNROLL
#define FISHCORE_NOINLINE __declspec(noinline)
#else
#define FISHCORE_INLINE inline __attribute__((always_inline))
#define FISHCORE_KEEP_LOOP _Pragma("GCC unroll 1")  // where unrolling runs out of registers
#define FISHCORE_UNROLL _Pragma("GCC unroll 16")    // where an array is to live in registers
#define FISHCORE_NOINLINE __attribute__((noinline))
#define FISHCORE_KEEP_IN_REGISTER(vector) asm("" : "+v"(vector))
#define FISHCORE_GNU_VECTORS 1
#endif

namespace fishcore {

inline void prefetch([[maybe_unused]] const void* address) {
#if !defined(_MSC_VER)
    __builtin_prefetch(address);
#elif defined(FISHCORE_X86)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

// Whether this processor and its operating system can run code built for x86-64-v3.
inline bool runs_avx2() {
#if !defined(FISHCORE_X86)
    return false;
#elif defined(_MSC_VER)
    constexpr unsigned long kAvx2 = 40;  // PF_AVX2_INSTRUCTIONS_AVAILABLE
    if (IsProcessorFeaturePresent(kAvx2) == 0) return false;
    // /arch:AVX2 also uses BMI1, BMI2 and FMA, which a virtual machine may hide.
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (extended[1] >> 3 & 1) != 0 && (extended[1] >> 8 & 1) != 0 && (basic[2] >> 12 & 1) != 0;
#else
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma");
#endif
}

// The same for the AVX-512 of Ice Lake and Zen 4. That path is not built with MSVC.
inline bool runs_avx512() {
#if defined(FISHCORE_X86) && !defined(_MSC_VER)
    return runs_avx2() && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vpopcntdq");
#else
    return false;
#endif
}

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

// Zeroed memory that costs nothing until it is touched.
inline void* reserve_pages(std::size_t bytes) {
#if defined(_WIN32)
    constexpr unsigned long kReserveAndCommit = 0x3000;
    constexpr unsigned long kReadWrite = 0x04;
    void* pages = VirtualAlloc(nullptr, bytes, kReserveAndCommit, kReadWrite);
    if (pages == nullptr) throw std::bad_alloc();
#else
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
#endif
#if defined(MADV_HUGEPAGE)
    madvise(pages, bytes, MADV_HUGEPAGE);
#endif
    return pages;
}

inline void release_pages(void* pages, [[maybe_unused]] std::size_t bytes) {
#if defined(_WIN32)
    constexpr unsigned long kRelease = 0x8000;
    VirtualFree(pages, 0, kRelease);
#else
    munmap(pages, bytes);
#endif
}

// A thread with room for a search, which takes up to 450 KiB of stack. std::thread gets only 128 KiB from musl and 512
// from macOS, but at least a MiB from Windows. Starting one throws std::system_error if the system has none to give.
#if defined(_WIN32)
using NativeThread = std::thread;
inline NativeThread start_thread(void* (*run)(void*), void* argument) { return std::thread(run, argument); }
inline void join_thread(NativeThread& thread) { thread.join(); }
#else
using NativeThread = pthread_t;
inline NativeThread start_thread(void* (*run)(void*), void* argument) {
    constexpr std::size_t kStackBytes = std::size_t{8} << 20;  // as glibc gives; only what is touched costs memory
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category());
    return thread;
}
inline void join_thread(NativeThread& thread) { pthread_join(thread, nullptr); }
#endif

}  // namespace fishcore
