#include "render/renderer.h"

#include "render/inset.h"
#include "render/models.h"
#include "render/shaders.h"
#include "render/sheets.h"
#include "render/sky.h"
#include "render/stream.h"

// cglm has a type with the name of our constructor.
#define vec3 glm_vec3_type
#include <cglm/cglm.h>

// How far a torch's light goes for each of its levels, in blocks.
#define TORCH_RADIUS_PER_LEVEL 0.75F

// The range is on the level, and the ground may be far below. It costs no precision to speak of.
#define LEAST_FAR_PLANE 4096.0F
// In seconds. Every wave in the shader has come round by then.
#define RIPPLE_PERIOD 100.0
// A plain box of more pixels than this is worth a draw call with a program that fetches nothing.
#define LARGE_PLATE_PIXELS 10000.0F

// Where the scene is drawn when it has fewer pixels than the window.
typedef struct {
    GLuint frame, buffers[2]; // colour and depth
    int width, height;
} Miniature;

struct Renderer {
    double scale;
    Miniature miniature;
    int width, height; // of what is being drawn into
    Program programs[PROGRAM_COUNT][TORCH_LIMIT + 1][2][LIGHTING_COUNT]; // by ProgramChoice
    GLuint sheets, mask, quad_indices;
    size_t indexed_quads;
    uint32_t mask_version;
    Stream terrain, figures, overlay;
    Sky *sky;
    Models *models;
    InsetPass *inset;
    mat4 projection;
    FrameCounts counts;
};

static void make_streams(Renderer *renderer) {
    static const Attribute terrain[] = {
        {3, GL_FLOAT, false, offsetof(Vertex, position)},
        {1, GL_UNSIGNED_INT, false, offsetof(Vertex, light)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, reach)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, tint)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(Vertex, face)},
        {1, GL_UNSIGNED_SHORT, false, offsetof(Vertex, cell)},
        {0},
    };
    static const Attribute figures[] = {
        {3, GL_FLOAT, false, offsetof(Figure, corner)},
        {3, GL_FLOAT, false, offsetof(Figure, across)},
        {3, GL_FLOAT, false, offsetof(Figure, down)},
        {4, GL_FLOAT, false, offsetof(Figure, crop)},
        {1, GL_UNSIGNED_INT, false, offsetof(Figure, light)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Figure, reach)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Figure, tint)},
        {1, GL_UNSIGNED_SHORT, false, offsetof(Figure, cell)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(Figure, flat)},
        {0},
    };
    static const Attribute overlay[] = {
        {2, GL_FLOAT, false, offsetof(OverlayVertex, x)},
        {2, GL_UNSIGNED_SHORT, false, offsetof(OverlayVertex, u)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(OverlayVertex, color)},
        {1, GL_UNSIGNED_SHORT, false, offsetof(OverlayVertex, picture)},
        {0},
    };
    glGenBuffers(1, &renderer->quad_indices);
    renderer->terrain = stream_make(sizeof(Vertex), 0, terrain, renderer->quad_indices);
    renderer->figures = stream_make(sizeof(Figure), 1, figures, renderer->quad_indices);
    renderer->overlay = stream_make(sizeof(OverlayVertex), 0, overlay, renderer->quad_indices);
}

Renderer *renderer_create(Error *error) {
    Renderer *renderer = NEW(Renderer);
    // If this one builds, the others will: they are built when first needed, to start sooner.
    if (!program_build(&renderer->programs[PROGRAM_OVERLAY][0][0][0],
                       (ProgramChoice){.kind = PROGRAM_OVERLAY}, error)) {
        renderer_destroy(renderer);
        return NULL;
    }
    renderer->scale = 1;
    glGenFramebuffers(1, &renderer->miniature.frame);
    glGenRenderbuffers(2, renderer->miniature.buffers);
    glActiveTexture(GL_TEXTURE0 + MASK_UNIT);
    glGenTextures(1, &renderer->mask);
    glBindTexture(GL_TEXTURE_2D, renderer->mask);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    make_streams(renderer);
    renderer->sky = sky_create();
    renderer->inset = inset_pass_create();
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(-1, -2);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++)
        for (int torches = 0; torches <= TORCH_LIMIT; torches++)
            for (int i = 0; i < 2 * LIGHTING_COUNT; i++)
                glDeleteProgram(renderer->programs[kind][torches][i % 2][i / 2].id);
    stream_free(renderer->terrain);
    stream_free(renderer->figures);
    stream_free(renderer->overlay);
    sky_destroy(renderer->sky);
    models_destroy(renderer->models);
    inset_pass_destroy(renderer->inset);
    glDeleteBuffers(1, &renderer->quad_indices);
    glDeleteTextures(2, (GLuint[]){renderer->sheets, renderer->mask});
    glDeleteFramebuffers(1, &renderer->miniature.frame);
    glDeleteRenderbuffers(2, renderer->miniature.buffers);
    free(renderer);
}

void renderer_load_sprites(Renderer *renderer, const Content *content) {
    models_destroy(renderer->models);
    renderer->models = models_create(content);
    glDeleteTextures(1, &renderer->sheets);
    glActiveTexture(GL_TEXTURE0);
    renderer->sheets = sheets_upload(content);
    glActiveTexture(GL_TEXTURE0 + MASK_UNIT);
}

void renderer_set_scale(Renderer *renderer, double scale) {
    renderer->scale = scale;
}

const char *renderer_device(void) {
    return (const char *)glGetString(GL_RENDERER);
}

static void to_floats(Vec3 from, float *to) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        to[axis] = (float)from.on[axis];
}

static void aim_camera(Renderer *renderer, const Camera *camera) {
    CameraAxes axes = camera_axes(camera);
    vec3 forward, up;
    to_floats(axes.forward, forward);
    to_floats(axes.up, up);
    mat4 view, lens;
    glm_look((vec3){0, 0, 0}, forward, up, view);
    float aspect = (float)camera->width / (float)camera->height, half = (float)camera->span / 2;
    float far = MAX(2.0F * (float)camera->range, LEAST_FAR_PLANE);
    if (camera->span != 0)
        glm_ortho(-half * aspect, half * aspect, -half, half, -far, far, lens);
    else
        glm_perspective(glm_rad((float)camera->fov), aspect, (float)CAMERA_NEAR, far, lens);
    glm_mat4_mul(lens, view, renderer->projection);
}

static ProgramLighting lighting_of(const Scene *scene) {
    return scene->water.present      ? LIT_UNDER_WATER
           : scene->daylight.has_sun ? LIT_BY_DAY
                                     : LIT_BY_LAMPS;
}

static void use_program(Renderer *renderer, const Scene *scene, ProgramKind kind, int torches) {
    ProgramChoice choice = {
        kind, torches, scene->mist.share > 0 && !scene->water.present && kind <= PROGRAM_FIGURES,
        kind >= PROGRAM_OVERLAY ? LIT_BY_LAMPS : lighting_of(scene)};
    Program *program = &renderer->programs[kind][torches][choice.misty][choice.lighting];
    Error error;
    if (!program->id && !program_build(program, choice, &error))
        log_line("%s", error.message);
    glUseProgram(program->id);
    float ambient[3], mist[4] = {[3] = (float)scene->mist.share}, positions[TORCH_LIMIT][4],
                      colors[TORCH_LIMIT][3];
    to_floats(scene->ambient, ambient);
    to_floats(scene->mist.color, mist);
    for (int i = 0; i < torches; i++) {
        Int3 color = rgbs_color(scene->torches[i].color);
        int32_t level = MAX(MAX(color.x, color.y), MAX(color.z, 1));
        to_floats(vec3_sub(scene->torches[i].position, scene->camera.eye), positions[i]);
        positions[i][3] = 1 / (TORCH_RADIUS_PER_LEVEL * (float)level);
        to_floats(vec3_scale(vec3_of(color), 1.7 / LIGHT_MAX), colors[i]);
    }
    glUniformMatrix4fv(program->projection, 1, GL_FALSE, renderer->projection[0]);
    glUniform3fv(program->ambient, 1, ambient);
    DaylightUniform daylight = daylight_uniform(&scene->daylight);
    glUniform4fv(program->daylight, COUNT_OF(daylight.rows), daylight.rows[0]);
    if (choice.lighting == LIT_UNDER_WATER) {
        WaterUniform water = water_uniform(&scene->water, scene->camera.eye);
        glUniform4fv(program->water, COUNT_OF(water.rows), water.rows[0]);
        glUniform1f(program->seconds, (float)fmod(scene->seconds, RIPPLE_PERIOD));
    }
    glUniform4fv(program->mist, 1, mist);
    glUniform2f(program->pixel, 2.0F / (float)renderer->width, 2.0F / (float)renderer->height);
    if (torches) {
        glUniform4fv(program->torch_positions, torches, positions[0]);
        glUniform3fv(program->torch_colors, torches, colors[0]);
    }
    renderer->counts.draw_calls++;
}

// The stream must have been filled.
static void draw_quads(Renderer *renderer, size_t count) {
    static const uint32_t pattern[] = {0, 1, 2, 2, 1, 3};
    if (count > renderer->indexed_quads) {
        size_t total = (renderer->indexed_quads = 2 * count) * COUNT_OF(pattern);
        uint32_t *indices = NEW_ARRAY(uint32_t, total);
        for (size_t i = 0; i < total; i++)
            indices[i] = (uint32_t)(i / COUNT_OF(pattern) * 4) + pattern[i % COUNT_OF(pattern)];
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof *indices), indices,
                     GL_STATIC_DRAW);
        free(indices);
    }
    glDrawElements(GL_TRIANGLES, (GLsizei)(count * COUNT_OF(pattern)), GL_UNSIGNED_INT, NULL);
}

static void draw_layer(Renderer *renderer, const Scene *scene, SceneLayer layer) {
    const Vertices *vertices = &scene->layers[layer];
    if (!vertices->count)
        return;
    static const ProgramKind kinds[LAYER_COUNT] = {[LAYER_RIPPLED] = PROGRAM_RIPPLED,
                                                   [LAYER_CUTOUT] = PROGRAM_CUTOUT,
                                                   [LAYER_PLAIN] = PROGRAM_PLAIN,
                                                   [LAYER_GLASS] = PROGRAM_GLASS};
    use_program(renderer, scene, kinds[layer],
                layer == LAYER_OPAQUE || layer == LAYER_PLAIN ? 0 : scene->torch_count);
    // Far off, depths are too coarse to tell a step from the next, and the nearer comes first.
    glDepthFunc(layer == LAYER_PLAIN ? GL_LESS : GL_LEQUAL);
    stream_fill(renderer->terrain, vertices->items, vertices->count * sizeof(Vertex),
                GL_STREAM_DRAW);
    draw_quads(renderer, vertices->count / 4);
    glDepthFunc(GL_LEQUAL);
    renderer->counts.quads += (uint32_t)vertices->count / 4;
}

static void draw_figures(Renderer *renderer, const Scene *scene, const Figures *figures,
                         ProgramKind kind, int torches) {
    if (!figures->count)
        return;
    use_program(renderer, scene, kind, torches);
    stream_fill(renderer->figures, figures->items, figures->count * sizeof(Figure), GL_STREAM_DRAW);
    glEnable(GL_POLYGON_OFFSET_FILL); // so that a sign wins over the wall that it lies on
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)figures->count);
    glDisable(GL_POLYGON_OFFSET_FILL);
    renderer->counts.figures += (uint32_t)figures->count;
}

static bool is_large_plate(const OverlayVertex corners[4]) {
    return !corners[3].picture && !corners[3].u && !corners[3].v &&
           (corners[3].x - corners[0].x) * (corners[3].y - corners[0].y) > LARGE_PLATE_PIXELS;
}

static void draw_shapes(Renderer *renderer, const Scene *scene, const OverlayVertex *vertices,
                        size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool plates = is_large_plate(&vertices[first]);
        while (end < count && is_large_plate(&vertices[end]) == plates)
            end += 4;
        use_program(renderer, scene, plates ? PROGRAM_PLATES : PROGRAM_OVERLAY, 0);
        stream_fill(renderer->overlay, &vertices[first], (end - first) * sizeof *vertices,
                    GL_STREAM_DRAW);
        draw_quads(renderer, (end - first) / 4);
    }
}

static void draw_overlay(Renderer *renderer, const Scene *scene, const Overlay *overlay) {
    if (overlay->mask_version != renderer->mask_version)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, OVERLAY_MASK_SIDE, OVERLAY_MASK_SIDE, 0, GL_RED,
                     GL_UNSIGNED_BYTE, overlay->mask);
    renderer->mask_version = overlay->mask_version;
    renderer->counts.draw_calls +=
        inset_draw(renderer->inset, overlay, renderer->width, renderer->height);
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ZERO);
    draw_shapes(renderer, scene, overlay->inverted.items, overlay->inverted.count);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_shapes(renderer, scene, overlay->shapes.items, overlay->shapes.count);
}

static void draw_into(Renderer *renderer, GLuint frame, int width, int height) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame);
    glViewport(0, 0, renderer->width = width, renderer->height = height);
}

static void draw_into_miniature(Renderer *renderer, const Camera *camera) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24},
                        places[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    Miniature *miniature = &renderer->miniature;
    int width = (int)ceil(camera->width * renderer->scale),
        height = (int)ceil(camera->height * renderer->scale);
    draw_into(renderer, miniature->frame, width, height);
    if (width == miniature->width && height == miniature->height)
        return;
    miniature->width = width;
    miniature->height = height;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, miniature->buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], width, height);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, places[i], GL_RENDERBUFFER,
                                  miniature->buffers[i]);
    }
}

static void stretch_miniature(const Renderer *renderer) {
    const Miniature *miniature = &renderer->miniature;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, miniature->frame);
    glBlitFramebuffer(0, 0, miniature->width, miniature->height, 0, 0, renderer->width,
                      renderer->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

static void draw_scene(Renderer *renderer, const Scene *scene) {
    aim_camera(renderer, &scene->camera);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    Vec3 sky = vec3_mix(scene->water.present ? scene->water.murk : (Vec3){{0.02, 0.024, 0.07}},
                        scene->mist.color, scene->mist.share);
    glClearColor((float)sky.x, (float)sky.y, (float)sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_figures(renderer, scene, &scene->figures, PROGRAM_FIGURES, scene->torch_count);
    renderer->counts.draw_calls += models_draw(renderer->models, scene, renderer->projection[0]);
    for (SceneLayer layer = 0; layer < LAYER_GLASS; layer++)
        draw_layer(renderer, scene, layer);
    if (scene->shows_sky)
        draw_figures(renderer, scene, &scene->backdrop, PROGRAM_FIGURES, 0);

    glDepthMask(GL_FALSE);
    if (scene->shows_sky)
        renderer->counts.draw_calls +=
            sky_draw(renderer->sky, scene, renderer->projection[0], renderer->height);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    // Gas is more often seen through a window than in front of one.
    draw_figures(renderer, scene, &scene->veils, PROGRAM_VEILS, 0);
    draw_layer(renderer, scene, LAYER_GLASS);
}

FrameCounts renderer_draw(Renderer *renderer, const Scene *scene, const Overlay *overlay) {
    renderer->counts = (FrameCounts){0};
    bool shrunk = renderer->scale < 1;
    if (shrunk) {
        draw_into_miniature(renderer, &scene->camera);
        draw_scene(renderer, scene);
    }
    draw_into(renderer, 0, scene->camera.width, scene->camera.height);
    if (shrunk)
        stretch_miniature(renderer);
    else
        draw_scene(renderer, scene);
    if (overlay)
        draw_overlay(renderer, scene, overlay);
    return renderer->counts;
}

void renderer_finish(void) {
    glFinish();
}

Image renderer_read(int width, int height) {
    Image image = {width, height, NEW_ARRAY(Pixel, (size_t)width * (size_t)height)};
    for (int y = 0; y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels + (size_t)y * (size_t)width);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        image.pixels[i].a = 255;
    return image;
}
