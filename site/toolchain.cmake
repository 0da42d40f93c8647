# Compiles Python extensions that Pyodide can load. Its exceptions are WebAssembly's own.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_PROJECT_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/modules.cmake)
foreach(kind INCLUDE PACKAGE)  # Python's headers and pybind11 lie outside Emscripten's own folder
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} BOTH)
endforeach()
set(_pybind11_no_exceptions ON)  # or it would add the slower kind that go through JavaScript
set(CMAKE_CXX_FLAGS_INIT "-fPIC -fwasm-exceptions -msimd128")
# From -O2 on the linker runs Binaryen, and conda-forge's is too old for this Emscripten.
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-sSIDE_MODULE -O1 -Wl,--strip-debug")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)  # linking a program would first compile the whole C library
