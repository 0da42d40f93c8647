#include "bindings/bindings.h"
#include "platform.h"

PYBIND11_MODULE(FISHCORE_MODULE, module) {
    module.def("runs_avx2", [] { return FISHCORE_HAS_AVX2 != 0 && fishcore::runs_avx2(); });
    fishcore::bind_position(module);
    fishcore::bind_engine(module);
}
