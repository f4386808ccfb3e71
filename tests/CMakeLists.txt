pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

sources_in(support_sources support)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC engine PkgConfig::CMOCKA)

# Each test_*.c is one program, named after its folder and file: world/test_light.c is world_light.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(file ${test_files})
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${file})
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endforeach()
