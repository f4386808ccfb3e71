# Gives the engine `recording_build`, a hash of the sources that decide what a tick does. The game
# and the server agree on it, and a change to the picture or the network leaves it as it is.
get_filename_component(sources ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
set(folders base content world sim rules console store)
list(TRANSFORM folders REPLACE ".+" "${sources}/\\0/*.[ch]")
file(GLOB_RECURSE simulation_files ${folders})

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file ${simulation_files})
    file(SHA256 ${file} part)
    string(APPEND parts ${part})
  endforeach()
  string(SHA256 whole ${parts})
  string(SUBSTRING ${whole} 0 12 whole)
  file(WRITE recording_build.c "const char recording_build[] = \"${whole}\";\n")
else()
  add_custom_command(OUTPUT recording_build.c DEPENDS ${simulation_files}
                     COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_FILE})
  target_sources(engine PRIVATE recording_build.c)
endif()
