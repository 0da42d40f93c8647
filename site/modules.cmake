# CMake reads Emscripten.cmake after the toolchain file too, so this has to follow project().
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
