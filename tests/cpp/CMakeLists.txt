foreach(path IN LISTS cpu_paths)
  add_executable(crosscheck_${path} crosscheck.cpp)
  target_link_libraries(crosscheck_${path} PRIVATE engine_${path})
endforeach()
