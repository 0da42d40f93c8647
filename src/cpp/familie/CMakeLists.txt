pybind11_add_module(_native NO_EXTRAS computer.cpp module.cpp plans.cpp playouts.cpp table.cpp)
target_include_directories(_native PRIVATE ..)
install(TARGETS _native DESTINATION fishcore/familie)
