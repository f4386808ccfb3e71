#include "render/sky.h"

#include "render/shaders.h"
#include "render/sky_shapes.h"
#include "render/stream.h"

// A software renderer pays for each pixel, so the dome and the clouds mix their colours in the
// vertices and are not blended.
typedef enum { PART_AIR, PART_STARS, PART_BODIES, PART_WATER, PART_COUNT } Part;

static const char vertex[] = DAYLIGHT_GLSL WATER_GLSL
    "uniform mat4 projection;\n"
    "uniform vec4 mist, stars;\n" // the sine and cosine of their turn, their light and their size
    "layout(location = 0) in vec3 way;\n"
    "layout(location = 1) in vec4 own;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in float picture;\n"
    "out vec4 shade;\n"
    "#if PART == 2\n"
    "out vec3 texel;\n"
    "flat out int cell;\n"
    "#endif\n"
    "void main() {\n"
    "    vec3 to = way;\n"
    "    shade = own;\n"
    "#if PART == 0\n"
    "    shade.rgb = mix(sky_color(normalize(way)), own.rgb, own.a);\n"
    "#elif PART == 3\n"
    "    shade.rgb = water_color(normalize(way));\n"
    "#elif PART == 1\n"
    "    to.xy = mat2(stars.y, stars.x, -stars.x, stars.y) * way.xy;\n"
    "    shade.a *= stars.z * (daylight[0].w > 0.0 ? clamp(to.y * 4.0, 0.0, 1.0) * own.a : 1.0);\n"
    "    gl_PointSize = max(uv.x * stars.w, 1.0);\n"
    "#else\n"
    "    texel = vec3(uv * 0.999, way.y * 40.0);\n"
    "    cell = int(picture) - 1;\n"
    "#endif\n"
    "    shade.rgb = mix(shade.rgb, mist.rgb, mist.a);\n"
    "    vec4 at = projection * vec4(to, 0.0);\n"
    "    gl_Position = vec4(at.xy, at.w * 0.9999997, at.w);\n"
    "}\n";

static const char fragment[] =
    "in vec4 shade;\n"
    "#if PART == 2\n"
    "uniform sampler2DArray sheets;\n"
    "in vec3 texel;\n"
    "flat in int cell;\n"
    "#endif\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = shade;\n"
    "#if PART == 2\n"
    "    ivec2 at = ivec2(cell & 15, cell >> 4 & 15) * 32 + (ivec2(texel.xy) & 31);\n"
    "    if (cell >= 0) color *= texelFetch(sheets, ivec3(at, cell >> 8), 0);\n"
    "    color.a *= clamp(texel.z, 0.0, 1.0);\n" // it sinks into the haze
    "#endif\n"
    "}\n";

typedef struct {
    GLuint id;
    GLint projection, daylight, water, mist, stars;
} SkyProgram;

struct Sky {
    SkyProgram programs[PART_COUNT]; // built when first needed
    Stream stars, shapes;
    GLsizei star_count;
    SkyVertices vertices;
    uint32_t draw_calls;
};

Sky *sky_create(void) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(SkyVertex, way)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(SkyVertex, color)},
        {2, GL_UNSIGNED_BYTE, false, offsetof(SkyVertex, u)},
        {1, GL_UNSIGNED_SHORT, false, offsetof(SkyVertex, picture)},
        {0},
    };
    Sky *sky = NEW(Sky);
    sky->stars = stream_make(sizeof(SkyVertex), 0, attributes, 0);
    sky->shapes = stream_make(sizeof(SkyVertex), 0, attributes, 0);
    sky_shape_stars(&sky->vertices);
    sky->star_count = (GLsizei)sky->vertices.count;
    stream_fill(sky->stars, sky->vertices.items, sky->vertices.count * sizeof(SkyVertex),
                GL_STATIC_DRAW);
    glEnable(GL_PROGRAM_POINT_SIZE);
    return sky;
}

void sky_destroy(Sky *sky) {
    if (!sky)
        return;
    for (Part part = 0; part < PART_COUNT; part++)
        glDeleteProgram(sky->programs[part].id);
    stream_free(sky->stars);
    stream_free(sky->shapes);
    VEC_FREE(&sky->vertices);
    free(sky);
}

static const SkyProgram *use_part(Sky *sky, Part part, const Scene *scene,
                                  const float *projection) {
    SkyProgram *program = &sky->programs[part];
    if (!program->id) {
        Error error;
        char *defines = string_format("#define PART %d\n", (int)part);
        if (!program_link(&program->id, defines, vertex, fragment, &error))
            log_line("%s", error.message);
        free(defines);
        program->projection = glGetUniformLocation(program->id, "projection");
        program->daylight = glGetUniformLocation(program->id, "daylight");
        program->water = glGetUniformLocation(program->id, "water");
        program->mist = glGetUniformLocation(program->id, "mist");
        program->stars = glGetUniformLocation(program->id, "stars");
    }
    glUseProgram(program->id);
    DaylightUniform daylight = daylight_uniform(&scene->daylight);
    WaterUniform water = water_uniform(&scene->water, scene->camera.eye);
    glUniform4fv(program->water, COUNT_OF(water.rows), water.rows[0]);
    Mist mist = scene->mist;
    glUniformMatrix4fv(program->projection, 1, GL_FALSE, projection);
    glUniform4fv(program->daylight, COUNT_OF(daylight.rows), daylight.rows[0]);
    glUniform4f(program->mist, (float)mist.color.x, (float)mist.color.y, (float)mist.color.z,
                (float)mist.share);
    (part == PART_AIR || part == PART_WATER ? glDisable : glEnable)(GL_BLEND);
    sky->draw_calls++;
    return program;
}

static void draw_shapes(Sky *sky, Part part, const Scene *scene, const float *projection) {
    use_part(sky, part, scene, projection);
    stream_fill(sky->shapes, sky->vertices.items, sky->vertices.count * sizeof(SkyVertex),
                GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)sky->vertices.count);
}

uint32_t sky_draw(Sky *sky, const Scene *scene, const float *projection, int height) {
    const Daylight *daylight = &scene->daylight;
    sky->draw_calls = 0;
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    if (scene->water.present) {
        sky_shape_murk(scene, &sky->vertices);
        draw_shapes(sky, PART_WATER, scene, projection);
        return sky->draw_calls;
    }
    if (daylight->has_sun) {
        sky_shape_dome(scene, &sky->vertices);
        draw_shapes(sky, PART_AIR, scene, projection);
    }
    if (!daylight->has_sun || daylight->stars > 0) {
        double turned = daylight->turned * RADIANS_PER_DEGREE;
        glUniform4f(use_part(sky, PART_STARS, scene, projection)->stars, (float)sin(turned),
                    (float)cos(turned), daylight->has_sun ? (float)daylight->stars : 1,
                    (float)height / (255 * (daylight->has_sun ? 300.0F : 240.0F)));
        glBindVertexArray(sky->stars.array);
        glDrawArrays(GL_POINTS, 0, sky->star_count);
    }
    if (daylight->has_sun && !daylight->submerged) {
        sky_shape_bodies(daylight, &sky->vertices);
        draw_shapes(sky, PART_BODIES, scene, projection);
        sky_shape_clouds(scene, &sky->vertices);
        draw_shapes(sky, PART_AIR, scene, projection);
    }
    glEnable(GL_BLEND);
    return sky->draw_calls;
}
