// Several bitboards worked on at once. Every CPU path has its own form, and all give identical results.
//
// `Lanes` holds four, such as one for each penguin. `ChildLanes` holds as many as the processor can, one for each move.
// lanes_scalar.h is the plainest statement of what they do.
#pragma once

#include "platform.h"

#if defined(__AVX2__)
#include "board/lanes_avx2.h"
#elif defined(FISHCORE_NEON)
#include "board/lanes_neon.h"
#elif defined(FISHCORE_WASM)
#include "board/lanes_wasm.h"
#else
#include "board/lanes_scalar.h"
#endif

#if defined(FISHCORE_AVX512)
#include "board/lanes_avx512.h"
#endif

namespace fishcore {

#if !defined(FISHCORE_AVX512)
using ChildLanes = Lanes;
#endif

}  // namespace fishcore
