cmake_minimum_required(VERSION 3.22)
project(perigee VERSION 0.1 LANGUAGES C)

option(PERIGEE_GAME "Build the game too, and not only the server" ON)
option(PERIGEE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PERIGEE_STRICT "Treat warnings as errors" OFF)
option(PERIGEE_TESTS "Build the tests" OFF)
option(PERIGEE_FUZZ "Build the fuzzers among them, with clang" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Assertions stay on in every build: they guard against our own bugs and cost little.
set(CMAKE_C_FLAGS_RELEASE "-O3 -g1")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g1")

# A fused multiply-add would give other bits on other processors, and so another hash.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef)
# Wide vectors are passed only to functions that are inlined.
add_compile_options(-Wno-psabi)
add_compile_definitions(_DEFAULT_SOURCE _XOPEN_SOURCE=700 PERIGEE_VERSION="${PROJECT_VERSION}"
                        PERIGEE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options(-Wno-gnu-statement-expression -Wno-enum-enum-conversion)
endif()
if(PERIGEE_STRICT)
  add_compile_options(-Werror)
endif()
if(PERIGEE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PERIGEE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ENGINE REQUIRED IMPORTED_TARGET json-c libpng physfs libzstd libxxhash sqlite3
                  libevent_core libevent_extra libevent_openssl openssl libedit lua5.4 ode expat zlib
                  libpq)

function(sources_in result)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Everything that a server needs.
sources_in(engine_sources src/base src/content src/world src/sim src/rules src/store src/import
           src/net src/console src/server)
if(NOT PERIGEE_GAME)
  list(FILTER engine_sources EXCLUDE REGEX "/src/import/gltf_[a-z]+\\.c$")
endif()
add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_link_libraries(engine PUBLIC PkgConfig::ENGINE Threads::Threads m)
target_link_libraries(engine PUBLIC ${CMAKE_DL_LIBS})
include(src/store/recording/build.cmake)
# The way from the programs to their content is relative, so that an installation can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH installed_content ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/perigee/content)
set_source_files_properties(src/content/shipped.c PROPERTIES
                            COMPILE_DEFINITIONS PERIGEE_INSTALLED_CONTENT="${installed_content}")

add_executable(perigee-server src/app/server_main.c)
target_link_libraries(perigee-server PRIVATE engine)

if(NOT PERIGEE_GAME)
  include(packaging/packaging.cmake)
  return()
endif()

# Assimp is loaded only to import, and stb comes with the game, so a server needs neither.
pkg_check_modules(IMPORTERS REQUIRED assimp stb)
string(REGEX MATCH "^[0-9]+" assimp_major ${IMPORTERS_assimp_VERSION})
if(APPLE)
  set(assimp_file libassimp.${assimp_major}.dylib)
else()
  set(assimp_file libassimp.so.${assimp_major})
endif()
target_include_directories(engine SYSTEM PRIVATE ${IMPORTERS_INCLUDE_DIRS})
set_source_files_properties(src/import/gltf_file.c PROPERTIES
                            COMPILE_DEFINITIONS PERIGEE_ASSIMP="${assimp_file}")

# What a player needs besides.
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET sdl2 epoxy cglm freetype2 stb openal sndfile)
find_path(PERIGEE_FONT_DIR DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF)
sources_in(game_sources src/render src/ui src/audio src/client src/editor)
add_library(game STATIC ${game_sources})
target_compile_definitions(game PRIVATE PERIGEE_FONT_DIR="${PERIGEE_FONT_DIR}")
target_link_libraries(game PUBLIC engine PkgConfig::WINDOW)

sources_in(app_sources src/app bench)
list(FILTER app_sources EXCLUDE REGEX "/server_main\\.c$")
add_executable(perigee ${app_sources})
target_link_libraries(perigee PRIVATE game)

include(packaging/packaging.cmake)

add_subdirectory(tools/art EXCLUDE_FROM_ALL)
add_subdirectory(tools/model EXCLUDE_FROM_ALL)
add_subdirectory(tools/sound EXCLUDE_FROM_ALL)

if(PERIGEE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
