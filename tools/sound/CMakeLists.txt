cmake_minimum_required(VERSION 3.22)
project(perigee-sound C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)

add_executable(perigee-sound layer.c main.c master.c score.c vorbis.c)
set_target_properties(perigee-sound PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
target_link_libraries(perigee-sound PRIVATE PkgConfig::SNDFILE m)
