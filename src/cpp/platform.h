// Everything that depends on the compiler or the operating system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#if defined(_WIN32)
// Declared here because <windows.h> makes macros of plain words, such as `near`.
extern "C" {
__declspec(dllimport) void* __stdcall VirtualAlloc(void*, std::size_t, unsigned long, unsigned long);
__declspec(dllimport) int __stdcall VirtualFree(void*, std::size_t, unsigned long);
}
#else
#include <sys/mman.h>
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define FISHCORE_X86 1
#include <immintrin.h>
#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#endif

#if defined(_MSC_VER)
#define FISHCORE_INLINE __forceinline
#define FISHCORE_KEEP_LOOP
#define FISHCORE_NOINLINE __declspec(noinline)
#else
#define FISHCORE_INLINE inline __attribute__((always_inline))
#define FISHCORE_KEEP_LOOP _Pragma("GCC unroll 1")  // where unrolling runs out of registers
#define FISHCORE_NOINLINE __attribute__((noinline))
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
#if defined(FISHCORE_X86)
    struct Registers {
        unsigned a, b, c, d;
    };
    const auto cpuid = [](unsigned leaf) {
        Registers r{};
#if defined(_MSC_VER)
        __cpuidex(reinterpret_cast<int*>(&r), static_cast<int>(leaf), 0);
#else
        __cpuid_count(leaf, 0, r.a, r.b, r.c, r.d);
#endif
        return r;
    };
    const auto has = [](unsigned word, unsigned bits) { return (word & bits) == bits; };
    constexpr unsigned kSse4FmaMovbePopcntXsaveAvxF16c = 0x38d81201;
    constexpr unsigned kBmiAvx2 = 0x128;
    constexpr unsigned kLzcnt = 0x20;
    if (cpuid(0).a < 7 || !has(cpuid(1).c, kSse4FmaMovbePopcntXsaveAvxF16c)) return false;
#if defined(_MSC_VER)
    const auto saved_registers = static_cast<unsigned>(_xgetbv(0));
#else
    unsigned saved_registers = 0;
    __asm__("xgetbv" : "=a"(saved_registers) : "c"(0) : "edx");
#endif
    return has(saved_registers, 6) && has(cpuid(7).b, kBmiAvx2) && has(cpuid(0x80000001).c, kLzcnt);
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

}  // namespace fishcore
