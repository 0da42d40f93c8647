#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "board/state.h"

namespace fishcore {

namespace py = pybind11;

void bind_position(py::module_& module);
void bind_engine(py::module_& module);

// Python sees a move as 64 * source + target, with 64 as the source of a placement.
inline int code_of(Move move) { return move.from * kCells + move.to; }

// For code that has released the GIL.
template <class Call>
void with_gil(Call call) {
    const py::gil_scoped_acquire gil;
    call();
}

// Lets Ctrl-C through.
inline void check_signals() {
    with_gil([] {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    });
}

}  // namespace fishcore
