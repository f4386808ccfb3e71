# It reads its sources and the palette as perigee-art does, and writes models as the game does.
add_executable(perigee-model grain.c inks.c main.c rig.c script.c shapes.c workshop.c
               ../art/palette.c ../art/source.c)
target_include_directories(perigee-model PRIVATE ../art)
target_link_libraries(perigee-model PRIVATE engine)
