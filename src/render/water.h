// render/water.h: the water of a submerged world: its murk, the daylight that comes down through
// it, and the lamps that move in it. All of it is worked out for each vertex.
#pragma once
#include "base/geometry.h"

// For a headlamp, a torch or a flash. No mesh is rebuilt for it.
typedef struct {
    Vec3 position, way; // `way` has a length of 1, or of 0 if it has no cone
    Vec3 color;         // 1 is full light
    double reach;       // blocks at which it has faded away
    double stop;        // blocks beyond which all that it points at is behind rock
    double rim;         // the cosine of the angle from `way` to the edge of its cone, if above 0
} WaterLamp;

enum { WATER_LAMP_LIMIT = 6 };

// All zeros is a world that is not submerged.
typedef struct {
    bool present;
    Vec3 murk;
    double range;   // blocks at which all is murk, or 0
    double surface; // its Y
    WaterLamp lamps[WATER_LAMP_LIMIT];
    int lamp_count;
} Water;

WaterLamp water_lamp_all_round(Vec3 position, Vec3 color, double reach);
// It keeps those that matter most to that eye: the near, and those that reach far.
void water_offer_lamp(Water *water, WaterLamp lamp, Vec3 eye);
// How much daylight gets down to a height, from 0 to 1.
double water_daylight(const Water *water, double y);
// Whether a lamp may shine on anything within `radius` of a point.
bool water_lamp_touches(const WaterLamp *lamp, Vec3 point, double radius);

// For vertex shaders. Positions are relative to the eye.
//   water_color(way)         what is seen far off in a direction of length 1
//   murk_at(position)        that colour, and its share
//   water_daylight(position) as above
//   water_light(position, normal, ambient, lamps, murk)
//                            the light on a surface that gets to the eye through that share of
//                            murk. Lamps show from further off than the rest
#define WATER_GLSL                                                                               \
    "uniform vec4 water[4 + 3 * 6];\n"                                                           \
    "vec3 water_color(vec3 way) {\n"                                                             \
    "    float up = max(way.y, 0.0);\n"                                                          \
    "    return water[0].rgb + (water[0].rgb * way.y * 0.8 + water[1].rgb * (up * up * 0.3))\n"  \
    "                          * water[3].x;\n"                                                  \
    "}\n"                                                                                        \
    "vec4 murk_at(vec3 position) {\n"                                                            \
    "    float far = length(position) + 0.001, s = min(far * water[0].w, 1.0);\n"                \
    "    return vec4(water_color(position / far), s * (0.25 + s * (1.9 - 1.15 * s)));\n"         \
    "}\n"                                                                                        \
    "float water_daylight(vec3 position) {\n"                                                    \
    "    float left = clamp(water[2].y + position.y * water[3].y, 0.0, 1.0);\n"                  \
    "    return min(1.8 * left * left, 1.0);\n"                                                  \
    "}\n"                                                                                        \
    "vec3 water_light(vec3 position, vec3 normal, vec3 ambient, vec3 lamps, float murk) {\n"     \
    "    float day = water_daylight(position), solid = dot(normal, normal);\n"                   \
    "    float slant = 1.0 - 0.26 * solid + dot(normal, vec3(0.05, 0.26, 0.1));\n"               \
    "    vec3 sun = mix(water[1].rgb, vec3(1.0, 1.0, 0.94), 0.3 + 0.65 * day * (1.0 - murk));\n" \
    "    vec3 light = (ambient * (1.0 - 0.8 * day) + sun * day) * slant;\n"                      \
    "    vec3 glare = lamps * (0.6 + 0.4 * slant);\n"                                            \
    "    for (int i = 4; i < int(water[3].z); i += 3) {\n"                                       \
    "        vec3 way = position - water[i].xyz;\n"                                              \
    "        float inverse = inversesqrt(dot(way, way) + 0.01), far = 1.0 / inverse;\n"          \
    "        float cone = dot(way * inverse, water[i + 1].xyz) + water[i + 1].w;\n"              \
    "        float fade = far * water[i].w;\n"                                                   \
    "        float facing = clamp(1.0 - (0.5 + 0.75 * dot(way, normal) * inverse) * solid,\n"    \
    "                             0.0, 1.0);\n"                                                  \
    "        glare += water[i + 2].rgb * (smoothstep(0.0, 1.0, cone) * facing\n"                 \
    "                 * max(1.0 - fade * fade, 0.0) * clamp(water[i + 2].w - far * 0.3, 0.0, "   \
    "1.0));\n"                                                                                   \
    "    }\n"                                                                                    \
    "    glare = min(glare, 1.4) * max(1.1 - light, 0.0);\n"                                     \
    "    return (light + glare * (1.0 + 0.7 * murk)) * (1.0 - murk);\n"                          \
    "}\n"

// The value of that uniform.
typedef struct {
    float rows[4 + 3 * WATER_LAMP_LIMIT][4];
} WaterUniform;
_Static_assert(WATER_LAMP_LIMIT == 6, "the shader has room for that many");
WaterUniform water_uniform(const Water *water, Vec3 eye);
