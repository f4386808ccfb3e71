#include "render/model_shaders.h"

#include "render/shaders.h"

#define TORCH_RADIUS_PER_LEVEL 0.75F

// With no texture and no torch, the vertex shader knows the finished colour.
#define MODEL_VARYINGS                      \
    "#if !SMOOTH\n"                         \
    "#define SHADED flat\n"                 \
    "#else\n"                               \
    "#define SHADED\n"                      \
    "#endif\n"                              \
    "SHADED VARYING vec3 shade;\n"          \
    "#if TEXTURED || TORCHLIT\n"            \
    "SHADED VARYING vec4 haze;\n"           \
    "#endif\n"                              \
    "#if TEXTURED\n"                        \
    "VARYING vec2 texel;\n"                 \
    "#endif\n"                              \
    "#if TORCHLIT\n"                        \
    "VARYING vec3 point;\n"                 \
    "SHADED VARYING vec3 normal, tinted;\n" \
    "flat VARYING vec4 reach;\n"            \
    "#endif\n"

static const char cage_source[] =
    "#if CAGED\n"
    "layout(location = 8) in uvec4 front_corners;\n"
    "layout(location = 9) in uvec4 back_corners;\n"
    "uniform vec3 bounds[2];\n" // the least corner, and one over the size
    "vec4 front_weights, back_weights;\n"
    "void weigh_corners(vec3 position, vec3 facing, int form) {\n"
    "    vec3 at = clamp((position - bounds[0]) * bounds[1], 0.0, 1.0);\n"
    "    vec3 side = clamp(facing * 0.04 + 0.5, 0.0, 1.0);\n"
    "    at = mix(at, side, bvec3(false, form == CAGE_LEVEL, form == CAGE_UPRIGHT));\n"
    "    vec4 across = vec2(1.0 - at.x, at.x).xyxy * vec2(1.0 - at.y, at.y).xxyy / CAGE_FULL;\n"
    "    front_weights = across * (1.0 - at.z);\n"
    "    back_weights = across * at.z;\n"
    "}\n"
    "float blended(int channel) {\n"
    "    int shift = channel * CAGE_BITS, mask = (1 << CAGE_BITS) - 1;\n"
    "    return dot(vec4(ivec4(front_corners) >> shift & mask), front_weights)\n"
    "           + dot(vec4(ivec4(back_corners) >> shift & mask), back_weights);\n"
    "}\n"
    "#endif\n";

static const char vertex_source[] =
    "#define VARYING out\n" MODEL_VARYINGS "uniform mat4 projection;\n"
    "uniform vec3 ambient;\n"
    "uniform vec4 mist;\n"
    "uniform float fogged;\n"
    "layout(location = 0) in mat3x4 place;\n"
    "layout(location = 3) in vec2 gust_pose;\n"
    "layout(location = 4) in vec4 dye_whole;\n"
    "layout(location = 5) in vec4 lamps_highlighted;\n"
    "layout(location = 6) in vec4 torches;\n"
    "layout(location = 7) in vec3 sky_sunlit_cage;\n"
    "layout(location = 10) in vec3 position;\n"
    "layout(location = 11) in vec2 uv;\n"
    "layout(location = 12) in vec4 facing_sway;\n"
    "layout(location = 13) in vec4 color_coat;\n"
    "#if POSED\n"
    "layout(location = 14) in vec4 joints;\n"
    "layout(location = 15) in vec4 weights;\n"
    "uniform sampler2D poses;\n"
    "mat3x4 pull(int i) {\n"
    "    int index = int(gust_pose.y + joints[i]);\n"
    "    ivec2 at = ivec2(index % POSES_ACROSS * 3, index / POSES_ACROSS);\n"
    "    return (mat3x4(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0),\n"
    "                   texelFetch(poses, at + ivec2(2, 0), 0)) - mat3x4(1.0)) * weights[i];\n"
    "}\n"
    "#endif\n"
    "void main() {\n"
    "    vec3 at = position, way = facing_sway.xyz;\n"
    "    float sway = fract(facing_sway.w / 256.0);\n" // it was read with a sign
    "#if POSED\n"
    "    mat3x4 pose = mat3x4(1.0) + pull(0);\n"
    "#if BLENDED\n"
    "    pose += pull(1) + pull(2) + pull(3);\n"
    "#endif\n"
    "    at = vec4(at, 1.0) * pose;\n"
    "    way = vec4(way, 0.0) * pose;\n"
    "#endif\n"
    "    at = vec4(at, 1.0) * place + vec3(0.9, -0.1, 0.4) * (sway * gust_pose.x);\n"
    "    way = normalize(vec4(way, 0.0) * place);\n"
    "    gl_Position = projection * vec4(at, 1.0);\n"
    "    vec3 tint = color_coat.rgb / 255.0;\n"
    "    if (color_coat.a == COAT_DYED || dye_whole.a > 0.0) tint *= dye_whole.rgb;\n"
    "#if CAGED\n"
    "    weigh_corners(position, facing_sway.xyz, int(sky_sunlit_cage.z * 255.0 + 0.5));\n"
    "    vec3 level = vec3(blended(0), blended(1), blended(2));\n"
    "    float sky = blended(3), sunlit = blended(4);\n"
    "#else\n"
    "    vec3 level = lamps_highlighted.rgb / 15.0;\n"
    "    float sky = sky_sunlit_cage.x, sunlit = sky_sunlit_cage.y;\n"
    "#endif\n"
    "    vec3 lamps = level * (0.95 + level * (1.35 - level * 1.2));\n"
    "#if SUBMERGED\n"
    "    vec4 fog = murk_at(at);\n"
    "    fog.a = min(fog.a, 0.999);\n"
    "    vec3 lit = water_light(at, way, ambient * 1.4, lamps, fog.a) / (1.0 - fog.a);\n"
    "    if (color_coat.a == COAT_GLOWING) fog.a *= fog.a * fog.a;\n"
    "#else\n"
    "    float slant = 1.0 - 0.15 * abs(way.x) - 0.07 * abs(way.z) + 0.16 * min(way.y, 0.0);\n"
    "    vec3 lit = ambient * (slant - 0.7 * sky) + daylight_on(way, sky, sunlit);\n"
    "    lit += lamps * max(slant - lit, 0.0);\n"
    "    vec4 fog = fog_at(at, sky);\n"
    "    fog.a *= fogged;\n"
    "#endif\n"
    "    shade = tint * (color_coat.a == COAT_GLOWING ? vec3(1.0) : lit)\n"
    "            + lamps_highlighted.a * vec3(0.07, 0.085, 0.1);\n"
    "    float misty = mist.a * max(1.0 - 0.7 * inversesqrt(dot(at, at)), 0.4);\n"
    "    fog = vec4(mix(fog.rgb * fog.a, mist.rgb, misty), (1.0 - fog.a) * (1.0 - misty));\n"
    "#if TORCHLIT\n"
    "    haze = fog;\n"
    "#elif TEXTURED\n"
    "    haze = fog;\n"
    "    shade *= fog.a;\n"
    "#else\n"
    "    shade = shade * fog.a + fog.rgb;\n"
    "#endif\n"
    "#if TEXTURED\n"
    "    texel = uv;\n"
    "#endif\n"
    "#if TORCHLIT\n"
    "    point = at;\n"
    "    normal = way;\n"
    "    tinted = tint;\n"
    "    reach = torches;\n"
    "#endif\n"
    "}\n";

static const char fragment_source[] =
    "#define VARYING in\n" MODEL_VARYINGS "uniform sampler2D picture;\n"
    "uniform vec4 torch_positions[TORCHES];\n"
    "uniform vec3 torch_colors[TORCHES];\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 light = shade;\n"
    "#if TORCHLIT\n"
    "    vec3 glare = vec3(0.0);\n"
    "    for (int i = 0; i < TORCHES; i++) {\n"
    "        vec3 way = torch_positions[i].xyz - point;\n"
    "        float squared = dot(way, way) + 0.01, inverse = inversesqrt(squared);\n"
    "        float fade = max(1.0 - squared * inverse * torch_positions[i].w, 0.0);\n"
    "        glare += torch_colors[i] * (fade * fade * (0.55 + dot(way, normal) * inverse * 0.45) "
    "* reach[i]);\n"
    "    }\n"
    "    light += min(glare, 1.0) * max(tinted * 1.15 - light, 0.0);\n"
    "#endif\n"
    "#if TEXTURED\n"
    "    vec4 painted = texture(picture, texel);\n"
    "#if CUTOUT\n"
    "    if (painted.a < 0.5) discard;\n"
    "#endif\n"
    "    light *= painted.rgb;\n"
    "#endif\n"
    "#if TORCHLIT\n"
    "    light = light * haze.a + haze.rgb;\n"
    "#elif TEXTURED\n"
    "    light += haze.rgb;\n"
    "#endif\n"
    "    color = vec4(light, 1.0);\n"
    "}\n";

static void build(ModelProgram *program, unsigned traits) {
    static const char *const names[] = {"SMOOTH",  "TEXTURED", "CUTOUT", "POSED",
                                        "BLENDED", "TORCHLIT", "CAGED",  "SUBMERGED"};
    Buffer defines = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        buffer_print(&defines, "#define %s %u\n", names[i], traits >> i & 1);
    buffer_print(&defines,
                 "#define TORCHES %d\n#define POSES_ACROSS %d\n#define COAT_DYED %d.0\n"
                 "#define COAT_GLOWING %d.0\n",
                 TORCH_LIMIT, POSES_ACROSS, COAT_DYED, COAT_GLOWING);
    buffer_print(&defines,
                 "#define CAGE_LEVEL %d\n#define CAGE_UPRIGHT %d\n#define CAGE_BITS %d\n"
                 "#define CAGE_FULL %d.0\n",
                 CAGE_LEVEL, CAGE_UPRIGHT, CAGE_BITS, CAGE_FULL);
    Error error;
    char *vertex = string_format("%s%s%s", DAYLIGHT_GLSL WATER_GLSL, cage_source, vertex_source);
    if (!program_link(&program->id, defines.items, vertex, fragment_source, &error))
        log_line("%s", error.message);
    free(vertex);
    VEC_FREE(&defines);
    GLuint id = program->id;
    program->projection = glGetUniformLocation(id, "projection");
    program->daylight = glGetUniformLocation(id, "daylight");
    program->water = glGetUniformLocation(id, "water");
    program->ambient = glGetUniformLocation(id, "ambient");
    program->fogged = glGetUniformLocation(id, "fogged");
    program->mist = glGetUniformLocation(id, "mist");
    program->torch_positions = glGetUniformLocation(id, "torch_positions");
    program->torch_colors = glGetUniformLocation(id, "torch_colors");
    program->bounds = glGetUniformLocation(id, "bounds");
    glUseProgram(id);
    glUniform1i(glGetUniformLocation(id, "picture"), MODEL_TEXTURE_UNIT);
    glUniform1i(glGetUniformLocation(id, "poses"), MODEL_POSE_UNIT);
}

static void set_torches(const ModelProgram *program, const Scene *scene) {
    float positions[TORCH_LIMIT][4] = {0}, colors[TORCH_LIMIT][3] = {0};
    for (int i = 0; i < scene->torch_count; i++) {
        Int3 color = rgbs_color(scene->torches[i].color);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            positions[i][axis] =
                (float)(scene->torches[i].position.on[axis] - scene->camera.eye.on[axis]);
            colors[i][axis] = (float)color.on[axis] * 1.7F / LIGHT_MAX;
        }
        positions[i][3] =
            1 / (TORCH_RADIUS_PER_LEVEL * (float)MAX(MAX(color.x, color.y), MAX(color.z, 1)));
    }
    glUniform4fv(program->torch_positions, TORCH_LIMIT, positions[0]);
    glUniform3fv(program->torch_colors, TORCH_LIMIT, colors[0]);
}

void model_program_use(ModelProgram *program, unsigned traits, const Scene *scene,
                       const float *projection) {
    if (!program->id)
        build(program, traits);
    glUseProgram(program->id);
    DaylightUniform daylight = daylight_uniform(&scene->daylight);
    Vec3 ambient = scene->ambient, mist = scene->mist.color;
    glUniformMatrix4fv(program->projection, 1, GL_FALSE, projection);
    glUniform4fv(program->daylight, COUNT_OF(daylight.rows), daylight.rows[0]);
    glUniform3f(program->ambient, (float)ambient.x, (float)ambient.y, (float)ambient.z);
    glUniform4f(program->mist, (float)mist.x, (float)mist.y, (float)mist.z,
                (float)scene->mist.share);
    glUniform1f(program->fogged, scene->daylight.has_sun && scene->camera.span == 0 ? 1 : 0);
    if (traits & TRAIT_SUBMERGED) {
        WaterUniform water = water_uniform(&scene->water, scene->camera.eye);
        glUniform4fv(program->water, COUNT_OF(water.rows), water.rows[0]);
    }
    if (traits & TRAIT_TORCHLIT)
        set_torches(program, scene);
}
