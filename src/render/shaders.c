#include "render/shaders.h"

#include "render/scene.h"

// What the vertex and fragment shaders of surfaces share. VARYING is `out` or `in`.
#define SURFACE_VARYINGS                  \
    "VARYING vec3 shade;\n"               \
    "#if !PLAIN\n"                        \
    "VARYING vec2 texel;\n"               \
    "flat VARYING ivec3 origin;\n"        \
    "#endif\n"                            \
    "#if DAYLIT && !PLAIN\n"              \
    "VARYING vec4 haze;\n"                \
    "#endif\n"                            \
    "#if SUBMERGED && !PLAIN\n"           \
    "VARYING vec3 haze;\n"                \
    "#endif\n"                            \
    "#if RIPPLED\n"                       \
    "VARYING vec3 ripple;\n"              \
    "#endif\n"                            \
    "#if TORCHES\n"                       \
    "VARYING vec3 point;\n"               \
    "flat VARYING vec4 reach;\n"          \
    "flat VARYING vec3 normal, tinted;\n" \
    "#endif\n"

static const char surface_inputs[] =
    "#define VARYING out\n" SURFACE_VARYINGS DAYLIGHT_GLSL WATER_GLSL "uniform mat4 projection;\n"
    "uniform sampler2DArray sheets;\n"
    "uniform vec4 mist;\n"
    "uniform vec3 ambient;\n";

// Broad stains break up the grid of a wall that is all one sprite. The ripple is a place in the net
// of light, and its strength. Where there is no sprite, its smallest copy gives the colour.
#define SUBMERGED_VERTEX                                                                        \
    "    vec4 murk = murk_at(position);\n"                                                      \
    "    vec3 place = position + water[2].xwz;\n"                                               \
    "    vec2 waves = abs(fract(place * mat2x3(0.043, 0.11, 0.021, -0.031, 0.07, 0.057)) - "    \
    "0.5);\n"                                                                                   \
    "    open = mix(1.0, (0.3 + 0.175 * count) * (0.86 + 0.28 * (waves.x + waves.y)), ROCK);\n" \
    "    shade = water_light(position, facing, ambient, lamps, murk.a) * open;\n"               \
    "    shade = tint.rgb * max(shade, tint.a * (1.0 - murk.a * murk.a));\n"                    \
    "    vec3 scattered = murk.rgb * murk.a;\n"                                                 \
    "    float misty = mist.a * max(1.0 - 0.7 * inversesqrt(dot(position, position)), 0.4);\n"  \
    "    shade *= 1.0 - misty;\n"                                                               \
    "    scattered = mix(scattered, mist.rgb, misty);\n"                                        \
    "#if PLAIN\n"                                                                               \
    "    int index = int(cell);\n"                                                              \
    "    shade *= texelFetch(sheets, ivec3(992 + (index & 15), index >> 4 & 15, index >> 8), "  \
    "0).rgb;\n"                                                                                 \
    "    shade += scattered;\n"                                                                 \
    "#else\n"                                                                                   \
    "    haze = scattered;\n"                                                                   \
    "#endif\n"                                                                                  \
    "#if RIPPLED\n"                                                                             \
    "    ripple = vec3(place.xz * 0.3, max(water_daylight(position) - 0.2, 0.0)\n"              \
    "                  * max(0.52 - murk.a, 0.0) * 1.2);\n"                                     \
    "#endif\n"

// The ground throws some of the sun back, into shadows too.
// The tint's alpha is the least brightness. `wet` is the opacity of a liquid, which mirrors the sky
// as if it were more fog. A plan has none. Haze is the fog's light, and then that opacity.
static const char place_source[] =
    "void place(vec3 position, uint light, vec4 torches, float cell, vec3 facing,\n"
    "           vec4 tint, float sunlit, float wet) {\n"
    "    gl_Position = projection * vec4(position, 1.0);\n"
    "    float count = max(float(light >> 24), 1.0), open = 0.46 + 0.135 * count;\n"
    "    vec4 level = vec4(ivec4(int(light)) >> ivec4(0, 6, 12, 18) & 63) / (15.0 * count);\n"
    "    vec3 lamps = level.rgb * (0.95 + level.rgb * (1.35 - level.rgb * 1.2));\n"
    "    float slant = 1.0 - 0.15 * abs(facing.x) - 0.07 * abs(facing.z)\n"
    "                  + 0.16 * min(facing.y, 0.0);\n"
    "#if SUBMERGED\n" SUBMERGED_VERTEX "#elif DAYLIT\n"
    "    level.a *= 1.0 + min(sunlit, 0.0) * ROOF_DIMMING;\n"
    "    sunlit = max(sunlit, 0.0);\n"
    "    vec3 lean = facing + vec3(0.0, 0.8 - 0.8 * dot(facing, facing), 0.0);\n"
    "    vec3 day = ambient * (slant - 0.7 * level.a) + daylight_on(lean, level.a, sunlit);\n"
    "    day = min(day + daylight[2].rgb * (0.16 - 0.1 * lean.y) * level.a * level.a, 1.02);\n"
    "    open = mix(open, 1.0, 0.2 * level.a);\n"
    "    shade = tint.rgb * max((day + lamps * max(slant - day, 0.0)) * open, tint.a);\n"
    "    vec3 away = mix(position, vec3(0.0, -1.0, 0.0), projection[3][3]);\n"
    "    vec4 fog = fog_at(away, level.a);\n"
    "    vec3 way = normalize(away);\n"
    "    float low = 1.0 - abs(way.y), mirror = low * low * low * min(wet * 9.0, 0.6);\n"
    "    float glint = max(dot(way * vec3(1.0, -1.0, 1.0), daylight[1].xyz) * 12.0 - 11.0, "
    "0.0);\n"
    "    fog.rgb += daylight[2].rgb * (glint * glint * mirror * sunlit * (1.0 - fog.a));\n"
    "    fog.a = mix(fog.a, 1.0, mirror);\n"
    "    shade *= 1.0 - fog.a;\n"
    "    tint.rgb *= 1.0 - fog.a;\n"
    "#if PLAIN\n"
    "    shade += fog.rgb * fog.a;\n"
    "#else\n"
    "    haze = vec4(fog.rgb * fog.a, mix(wet, min(wet * 9.0, 1.0), min(fog.a * 1.7, 1.0)));\n"
    "#endif\n"
    "#else\n"
    "    shade = tint.rgb * max(mix(ambient, vec3(1.0), lamps) * open * slant, tint.a);\n"
    "#endif\n"
    "#if !PLAIN\n"
    "    int index = int(cell);\n"
    "    origin = ivec3((index & 15) * 32, (index >> 4 & 15) * 32, index >> 8);\n"
    "#endif\n"
    "#if TORCHES\n"
    "    point = position;\n"
    "    reach = torches;\n"
    "    normal = facing;\n"
    "    tinted = tint.rgb;\n"
    "#endif\n"
    "}\n";

static const char terrain_vertex[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in uint light;\n"
    "layout(location = 2) in vec4 torches;\n"
    "layout(location = 3) in vec4 tint;\n"
    "layout(location = 4) in vec4 face_uv_sunlit;\n"
    "layout(location = 5) in float cell;\n"
    "void main() {\n"
    "    int face = int(face_uv_sunlit.x);\n"
    "    vec3 facing = vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2))) * float((face & 1) * 2 - 1);\n"
    "#if !PLAIN\n"
    "    texel = face_uv_sunlit.yz * 31.998 + 0.001;\n"
    "#endif\n"
    "    place(position, light, torches, cell, facing, vec4(tint.rgb, 0.0),\n"
    "          mix(UNDER_A_ROOF, 1.0, face_uv_sunlit.w / 255.0), tint.a);\n"
    "}\n";

static const char figure_vertex[] =
    "layout(location = 0) in vec3 corner;\n"
    "layout(location = 1) in vec3 across;\n"
    "layout(location = 2) in vec3 down;\n"
    "layout(location = 3) in vec4 crop;\n"
    "layout(location = 4) in uint light;\n"
    "layout(location = 5) in vec4 torches;\n"
    "layout(location = 6) in vec4 tint;\n"
    "layout(location = 7) in float cell;\n"
    "layout(location = 8) in vec4 flat_highlighted_opacity_sunlit;\n"
    "flat out float opacity;\n"
    "void main() {\n"
    "    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    vec4 more = flat_highlighted_opacity_sunlit;\n"
    "    texel = crop.xy + crop.zw * (at * 0.998 + 0.001);\n"
    "    place(corner + across * at.x + down * at.y, light, torches, cell,\n"
    "          normalize(cross(down, across)) * (1.0 - more.x), tint, more.w / 255.0, 0.0);\n"
    "    shade += more.y * vec3(0.14, 0.17, 0.2);\n"
    "    opacity = more.z / 255.0;\n"
    "#if SUBMERGED\n"
    "    float murk = murk_at(corner).a;\n"
    "    opacity *= 1.0 - murk * murk;\n"
    "#endif\n"
    "}\n";

#define MIST_GLSL                                                                                \
    "#if MISTY\n"                                                                                \
    "    color.rgb = mix(color.rgb, mist.rgb, mist.a * max(1.0 - gl_FragCoord.w * 0.7, 0.4));\n" \
    "#endif\n"

static const char plain_fragment[] = "#define VARYING in\n" SURFACE_VARYINGS "uniform vec4 mist;\n"
                                     "out vec4 color;\n"
                                     "void main() {\n"
                                     "    color = vec4(shade, 1.0);\n" MIST_GLSL "}\n";

// A merged quad repeats its cell, which a sampler cannot do within a sheet, so the texel and its
// level are worked out here. The level follows the area that a pixel covers, which keeps floors
// crisper than the usual longest side.
static const char surface_fragment[] =
    "#define VARYING in\n" SURFACE_VARYINGS "uniform sampler2DArray sheets;\n"
    "#if TORCHES\n"
    "uniform vec4 torch_positions[TORCHES];\n"
    "uniform vec3 torch_colors[TORCHES];\n"
    "#endif\n"
    "uniform vec4 mist;\n"
    "#if RIPPLED\n"
    "uniform float seconds;\n"
    "#endif\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec2 dx = dFdx(texel), dy = dFdy(texel);\n"
    "    float spread = max(dot(dx, dx), dot(dy, dy));\n"
    "    int level = clamp((floatBitsToInt(spread) >> 24) - 64, 0, 5);\n"
    "    ivec2 at = (origin.xy + (ivec2(texel) & 31)) >> level;\n"
    "    vec4 picture = texelFetch(sheets, ivec3(at.x + 1024 - (1024 >> level), at.y, origin.z), "
    "0);\n"
    "#if CUTOUT\n"
    "    if (picture.a < 0.5) discard;\n"
    "#endif\n"
    "    vec3 light = shade;\n"
    "#if RIPPLED\n" // three sets of waves, bent by two more, are bright where they cancel
    "    vec2 bend = fract(ripple.yx * vec2(0.61, 0.43) + seconds * vec2(0.13, -0.11)) - 0.5;\n"
    "    bend = ripple.xy + bend * (0.5 - abs(bend)) * 3.2;\n"
    "    vec3 waves = vec3(bend.x, bend.y * 0.87 - bend.x * 0.47, bend.y * 0.79 + bend.x * 0.56);\n"
    "    waves = abs(fract(waves + seconds * vec3(0.09, 0.12, -0.07)) - 0.5);\n"
    "    float net = max(1.0 - abs(waves.x + waves.y + waves.z - 0.75) * 4.5, 0.0);\n"
    "    light *= 1.0 + (net * net - 0.3) * ripple.z;\n"
    "#endif\n"
    "#if TORCHES\n"
    "    vec3 glare = vec3(0.0);\n"
    "    for (int i = 0; i < TORCHES; i++) {\n"
    "        vec3 way = torch_positions[i].xyz - point;\n"
    "        float squared = dot(way, way) + 0.01, inverse = inversesqrt(squared);\n"
    "        float fade = max(1.0 - squared * inverse * torch_positions[i].w, 0.0);\n"
    "        float slant = clamp(1.0 + (dot(way, normal) * inverse - dot(normal, normal)) * 0.45, "
    "0.0, 1.0);\n"
    "        glare += torch_colors[i] * (fade * fade * slant * reach[i]);\n"
    "    }\n"
    "    light += min(glare, 1.0) * max(tinted * 1.15 - light, 0.0);\n"
    "#endif\n"
    "    color = vec4(picture.rgb * light, GLASS ? picture.a : 1.0);\n"
    "#if SUBMERGED\n"
    "    color.rgb += haze;\n"
    "#elif DAYLIT\n"
    "    color = vec4(color.rgb + haze.rgb, GLASS && haze.a > 0.0 ? haze.a : color.a);\n"
    "#endif\n" MIST_GLSL "}\n";

// Veils lie over one another, so each pixel does as little as it can.
static const char veil_fragment[] =
    "#define VARYING in\n" SURFACE_VARYINGS "uniform sampler2DArray sheets;\n"
    "flat in float opacity;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    ivec3 at = origin + ivec3(ivec2(texel), 0);\n"
    "    color = texelFetch(sheets, at, 0) * vec4(shade, opacity);\n"
    "#if SUBMERGED\n"
    "    color.rgb += haze;\n"
    "#endif\n"
    "}\n";

static const char overlay_vertex[] =
    "uniform vec2 pixel;\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 uv;\n"
    "layout(location = 2) in vec4 tint;\n"
    "layout(location = 3) in float picture;\n"
    "out vec2 texel;\n"
    "flat out int cell;\n"
    "flat out vec4 shade;\n"
    "void main() {\n"
    "    gl_Position = vec4((position * pixel - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "    texel = uv;\n"
    "    cell = int(picture) - 1;\n"
    "    shade = tint;\n"
    "}\n";

static const char overlay_fragment[] =
    "uniform sampler2D mask;\n"
    "uniform sampler2DArray sheets;\n"
    "in vec2 texel;\n"
    "flat in int cell;\n"
    "flat in vec4 shade;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    if (cell < 0) {\n"
    "        color = vec4(shade.rgb, shade.a * texelFetch(mask, ivec2(texel), 0).r);\n"
    "    } else {\n"
    "        ivec2 at = ivec2(cell & 15, cell >> 4 & 15) * 32 + min(ivec2(texel), 31);\n"
    "        color = shade * texelFetch(sheets, ivec3(at, cell >> 8), 0);\n"
    "    }\n"
    "}\n";

static const char plate_fragment[] = "flat in vec4 shade;\n"
                                     "out vec4 color;\n"
                                     "void main() {\n"
                                     "    color = shade;\n"
                                     "}\n";

static void attach(GLuint program, GLenum stage, const char *defines, const char *body) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", defines, body}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool program_link(GLuint *id, const char *defines, const char *vertex, const char *fragment,
                  Error *error) {
    *id = glCreateProgram();
    attach(*id, GL_VERTEX_SHADER, defines, vertex);
    attach(*id, GL_FRAGMENT_SHADER, defines, fragment);
    glLinkProgram(*id);
    GLint linked = 0;
    glGetProgramiv(*id, GL_LINK_STATUS, &linked);
    if (!linked)
        glGetProgramInfoLog(*id, sizeof error->message, NULL, error->message);
    return linked || error_prefix(error, "the graphics driver refused a shader: ");
}

bool program_build(Program *program, ProgramChoice choice, Error *error) {
    static const struct {
        const char *vertex, *fragment;
    } sources[PROGRAM_COUNT] = {
        [PROGRAM_SOLID] = {terrain_vertex, surface_fragment},
        [PROGRAM_GLASS] = {terrain_vertex, surface_fragment},
        [PROGRAM_CUTOUT] = {terrain_vertex, surface_fragment},
        [PROGRAM_RIPPLED] = {terrain_vertex, surface_fragment},
        [PROGRAM_PLAIN] = {terrain_vertex, plain_fragment},
        [PROGRAM_FIGURES] = {figure_vertex, surface_fragment},
        [PROGRAM_VEILS] = {figure_vertex, veil_fragment},
        [PROGRAM_PLATES] = {overlay_vertex, plate_fragment},
        [PROGRAM_OVERLAY] = {overlay_vertex, overlay_fragment},
    };
    ProgramKind kind = choice.kind;
    char *defines = string_format(
        "#define TORCHES %d\n#define CUTOUT %d\n#define PLAIN %d\n"
        "#define GLASS %s\n#define MISTY %d\n#define DAYLIT %d\n"
        "#define SUBMERGED %d\n#define RIPPLED %d\n#define ROCK %d.0\n"
        "#define UNDER_A_ROOF %f\n#define ROOF_DIMMING %f\n",
        choice.torches, kind == PROGRAM_CUTOUT || kind == PROGRAM_FIGURES, kind == PROGRAM_PLAIN,
        kind == PROGRAM_GLASS ? "true" : "false", choice.misty, choice.lighting == LIT_BY_DAY,
        choice.lighting == LIT_UNDER_WATER, kind == PROGRAM_RIPPLED, kind < PROGRAM_FIGURES,
        (double)SUNLIT_UNDER_A_ROOF, (double)((SKY_UNDER_A_ROOF - 1) / SUNLIT_UNDER_A_ROOF));
    char *vertex = kind >= PROGRAM_OVERLAY ? string_format("%s", sources[kind].vertex)
                                           : string_format("%s%s%s", surface_inputs, place_source,
                                                           sources[kind].vertex);
    bool linked = program_link(&program->id, defines, vertex, sources[kind].fragment, error);
    free(vertex);
    free(defines);
    if (!linked)
        return false;
    GLuint id = program->id;
    program->projection = glGetUniformLocation(id, "projection");
    program->ambient = glGetUniformLocation(id, "ambient");
    program->daylight = glGetUniformLocation(id, "daylight");
    program->water = glGetUniformLocation(id, "water");
    program->seconds = glGetUniformLocation(id, "seconds");
    program->mist = glGetUniformLocation(id, "mist");
    program->torch_positions = glGetUniformLocation(id, "torch_positions");
    program->torch_colors = glGetUniformLocation(id, "torch_colors");
    program->pixel = glGetUniformLocation(id, "pixel");
    glUseProgram(id);
    glUniform1i(glGetUniformLocation(id, "mask"), MASK_UNIT);
    return true;
}
