cmake_minimum_required(VERSION 3.22)
project(perigee-art C)

find_package(PNG REQUIRED)

add_executable(perigee-art canvas.c draw.c font.c globe.c main.c palette.c script.c source.c)
set_target_properties(perigee-art PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
target_link_libraries(perigee-art PRIVATE PNG::PNG m)
