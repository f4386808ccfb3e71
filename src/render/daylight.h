// render/daylight.h: the light of a world's sky at one moment, and the fog that takes its colour.
#pragma once
#include "base/geometry.h"

// A sprite cell that hangs in the sky.
typedef struct {
    Vec3 direction;
    double degrees; // across; 0 if there is none
    uint16_t cell;
} SkyPicture;

// All zeros is a world with no sun, under the stars.
typedef struct {
    bool has_sun, submerged;
    Vec3 sun;                   // the unit vector towards it
    Vec3 caster;                // the same for what casts shadows: the sun or the moon
    Vec3 direct, diffuse;       // the light from that, and from the rest of the sky
    Vec3 zenith, horizon, glow; // the sky overhead, low down, and low down towards the sun
    double fog_start, fog_end;  // in blocks, on the level
    double stars;               // how much they show, from 0 to 1
    double turned;              // degrees that the stars have gone round
    double drifted;             // blocks that the clouds have gone east
    SkyPicture moon, satellite;
} Daylight;

// Fills in the colours and the fog for that sun. Nothing can be seen beyond `range`.
Daylight daylight_from(Vec3 sun, double range);
// `depth` is how far the eye is under water.
void daylight_submerge(Daylight *daylight, double depth);

// For vertex shaders. Positions are relative to the eye.
//   sky_color(way)                   the sky in a direction of length 1
//   fog_at(position, sky)            the colour to mix in, and its share; `sky` is the sky's light
//                                    there, from 0 to 1, so that caves stay dark
//   daylight_on(normal, sky, sunlit) the light on a surface; `sunlit` is 0 in shadow
#define DAYLIGHT_GLSL                                                                            \
    "uniform vec4 daylight[7];\n"                                                                \
    "vec3 sky_color(vec3 way) {\n"                                                               \
    "    float low = 1.0 - clamp(way.y, 0.0, 1.0), towards = dot(way, daylight[0].xyz) * 0.5 + " \
    "0.5;\n"                                                                                     \
    "    low *= low;\n"                                                                          \
    "    towards *= towards;\n"                                                                  \
    "    vec3 sky = mix(daylight[4].rgb, daylight[5].rgb, low * low * 0.75 + low * 0.25);\n"     \
    "    return mix(sky, daylight[6].rgb, towards * towards * (low * 0.85 + towards * 0.15));\n" \
    "}\n"                                                                                        \
    "vec4 fog_at(vec3 position, float sky) {\n"                                                  \
    "    float far = length(position * vec3(1.0, daylight[2].w, 1.0));\n"                        \
    "    float share = clamp((far - daylight[0].w) * daylight[1].w, 0.0, 1.0);\n"                \
    "    float haze = far / (far + 900.0);\n"                                                    \
    "    share = mix(haze, 1.0, share * mix(share, 2.0 - share, daylight[2].w));\n"              \
    "    return vec4(sky_color(normalize(position)) * max(sky, share * share), share);\n"        \
    "}\n"                                                                                        \
    "vec3 daylight_on(vec3 normal, float sky, float sunlit) {\n"                                 \
    "    float facing = clamp(dot(normal, daylight[1].xyz) * 0.8 + 0.3, 0.0, 1.0);\n"            \
    "    float open = 0.86 + 0.14 * normal.y - 0.05 * abs(normal.x);\n"                          \
    "    return (daylight[3].rgb * open + daylight[2].rgb * (facing * sunlit)) * (sky * sky);\n" \
    "}\n"

// The value of that uniform.
typedef struct {
    float rows[7][4];
} DaylightUniform;
DaylightUniform daylight_uniform(const Daylight *daylight);
