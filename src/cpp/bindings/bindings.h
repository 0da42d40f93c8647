#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/gil.h"
#include "engine/query.h"

namespace fishcore {

namespace py = pybind11;

const char* source_hash();  // written by source_hash.cmake

void bind_position(py::module_& module);
void bind_engine(py::module_& module);
void bind_long_proof(py::module_& module);

// Each is a _Report of _core.pyi.
py::list reports_of(const Solutions& solutions);

// Python sees a move as 64 * source + target, with 64 as the source of a placement.
inline int code_of(Move move) { return move.from * kCells + move.to; }

}  // namespace fishcore
