# cmake -DOUTPUT=FILE -P source_hash.cmake writes a C++ file with a hash of the core's sources and weights. The workers
# of a cluster compare it, so it must not depend on the machine: file(READ) drops the carriage returns of Windows.
get_filename_component(core ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB_RECURSE names RELATIVE ${core} ${core}/*.h ${core}/*.cpp ${core}/*.inc ${core}/*.weights)
foreach(name IN LISTS names)
  if(name MATCHES "weights$")
    file(SHA256 ${core}/${name} content)
  else()
    file(READ ${core}/${name} content)
  endif()
  string(SHA256 hash "${hash} ${name} ${content}")
endforeach()
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE ${OUTPUT} "namespace fishcore {\nconst char* source_hash() { return \"${hash}\"; }\n}\n")
