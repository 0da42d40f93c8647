cmake_minimum_required(VERSION 3.18...3.31)
project(fishcore LANGUAGES CXX)

option(FISHCORE_PYTHON "Build the Python extension modules" ON)
option(FISHCORE_DEVELOP "Build one CPU path, for this processor alone, that can load weights by path" OFF)
option(FISHCORE_WERROR "Treat warnings as errors" OFF)
option(FISHCORE_CHECKS "Build the programs in tests/cpp" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and the scan's flags defeat ccache
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(MSVC)
  # The tables that are worked out while compiling may take more steps than MSVC allows by default.
  add_compile_options(/utf-8 /constexpr:steps10000000)
else()
  # Without fused multiply-adds every CPU path rounds alike.
  add_compile_options(-ffp-contract=off -Wall -Wextra $<$<BOOL:${FISHCORE_WERROR}>:-Werror>)
endif()
find_package(Threads REQUIRED)

# The whole engine is compiled once for each instruction set, into a module of its own. Nothing is linked
# into two of them, so the baseline can never end up with a faster build's copy of an inline function.
set(cpu_paths baseline)
# The compiler is asked, because CMAKE_SYSTEM_PROCESSOR names the host in a 32-bit, universal or Apple cross build.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(FISHCORE_X86 ${PROJECT_SOURCE_DIR}/src/cpp/platform.h FISHCORE_TARGETS_X86)
if(FISHCORE_DEVELOP)
  set(baseline_flags -march=native -DFISHCORE_DEVELOP)
elseif(FISHCORE_TARGETS_X86 AND NOT MINGW)  # MinGW does not align the stack for AVX
  list(APPEND cpu_paths avx2)
  if(NOT MSVC)
    list(APPEND cpu_paths avx512)
  endif()
endif()
if(MSVC)
  set(avx2_flags /arch:AVX2)
else()
  set(avx2_flags -march=x86-64-v3)
  set(avx512_flags -march=x86-64-v4 -mavx512vbmi2 -mavx512vnni -mavx512vpopcntdq)
endif()

# Each bundle of weights becomes a function that gives its bytes.
foreach(bundle play/play solve/proof)
  get_filename_component(name ${bundle} NAME)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/cpp/${bundle}.weights)
  file(READ src/cpp/${bundle}.weights bytes HEX)
  string(REGEX REPLACE "(................)" "\\1\n" bytes ${bytes})
  string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes ${bytes})
  file(CONFIGURE OUTPUT ${name}_weights.cpp @ONLY CONTENT "#include <string_view>
namespace fishcore {
static const unsigned char kBytes[] = {@bytes@};
std::string_view @name@_weights() { return {reinterpret_cast<const char*>(kBytes), sizeof kBytes}; }
}")
endforeach()
add_library(weights STATIC ${PROJECT_BINARY_DIR}/play_weights.cpp ${PROJECT_BINARY_DIR}/proof_weights.cpp)

set(engine_folders board runtime endgame nn play solve engine long_proof)
list(TRANSFORM engine_folders REPLACE .+ src/cpp/\\0/*.cpp OUTPUT_VARIABLE engine_patterns)
file(GLOB engine_sources CONFIGURE_DEPENDS ${engine_patterns})
# Each of these folders is compiled as one file, which reads the headers once. The proofs' hot code stays apart.
foreach(folder board play engine long_proof)
  file(GLOB sources src/cpp/${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
foreach(path IN LISTS cpu_paths)
  add_library(engine_${path} STATIC ${engine_sources})
  set_target_properties(engine_${path} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # Reading these is a third of the work. ccache cannot cache them, and GCC 12 would lose the pragmas of platform.h.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(engine_${path} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <functional> <memory>
                                                     <mutex> <optional> <string> <thread> <vector>)
  endif()
  target_include_directories(engine_${path} PUBLIC src/cpp)
  target_compile_options(engine_${path} PUBLIC ${${path}_flags})
  target_link_libraries(engine_${path} PUBLIC weights Threads::Threads)
endforeach()

if(FISHCORE_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  file(GLOB binding_sources CONFIGURE_DEPENDS src/cpp/bindings/*.cpp)
  # In a file of its own, since every edit changes it.
  file(GLOB_RECURSE hashed CONFIGURE_DEPENDS src/cpp/*.h src/cpp/*.cpp src/cpp/*.inc src/cpp/*.weights)
  add_custom_command(OUTPUT source_hash.cpp DEPENDS ${hashed} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=source_hash.cpp -P ${PROJECT_SOURCE_DIR}/src/cpp/bindings/source_hash.cmake)
  add_library(source_hash STATIC source_hash.cpp)
  foreach(path IN LISTS cpu_paths)
    pybind11_add_module(_core_${path} NO_EXTRAS ${binding_sources})
    target_compile_definitions(_core_${path} PRIVATE FISHCORE_MODULE=_core_${path}
                                                     "FISHCORE_HAS_AVX2=$<IN_LIST:avx2,${cpu_paths}>"
                                                     "FISHCORE_HAS_AVX512=$<IN_LIST:avx512,${cpu_paths}>")
    target_link_libraries(_core_${path} PRIVATE engine_${path} source_hash)
    set_target_properties(_core_${path} PROPERTIES UNITY_BUILD ON)  # compiles pybind11 once
    install(TARGETS _core_${path} DESTINATION fishcore)
  endforeach()

  # Parts with a module of their own.
  file(GLOB parts CONFIGURE_DEPENDS src/cpp/*/CMakeLists.txt)
  foreach(part IN LISTS parts)
    get_filename_component(folder ${part} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endif()

# Built on request, by scripts/bench-search and by the training.
if(FISHCORE_DEVELOP)
  add_executable(search EXCLUDE_FROM_ALL bench/native/search.cpp)
  target_link_libraries(search PRIVATE engine_baseline)
  add_subdirectory(training EXCLUDE_FROM_ALL)
endif()
if(FISHCORE_CHECKS)
  add_subdirectory(tests/cpp)
endif()
