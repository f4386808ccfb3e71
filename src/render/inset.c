// A model is drawn into a picture that is kept. With no perspective, sliding that picture is exact,
// and turning it is exact at the height of the focus, so it is seldom drawn again.
#include "render/inset.h"

#include "render/shaders.h"
#include "render/sheets.h"
#include "render/stream.h"

// The kept picture reaches this share of the radius past the rim.
#define MARGIN 0.2
#define STALE_DEGREES 0.25
// In a frame, a software renderer spends on average this many quads for each pixel of the window's
// square on drawing the model again. Filling a pixel costs it this much of a quad.
#define QUADS_ALLOWED 0.004
#define QUADS_PER_PIXEL 0.025
enum { INSET_UNIT = 7 };

typedef enum { STAGE_MODEL, STAGE_ROUND, STAGE_FLAT, STAGE_COUNT } Stage;

struct InsetPass {
    GLuint programs[STAGE_COUNT], frame, depth, kept, flat, indices, no_vertices;
    Stream stream;
    bool software;
    size_t indexed_quads;
    uint64_t model_stamp, flat_stamp;
    int width, height; // of the kept picture
    InsetView view;    // that it was drawn from
    double debt;       // quads that drawing it took, less those allowed since
};

static const char model_vertex[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 color;\n"
    "uniform vec3 values[5];\n" // the focus, the three axes, and the start and slope of the fade
    "out vec3 shade;\n"
    "out vec2 away;\n"
    "void main() {\n"
    "    vec3 at = position / STEPS - values[0];\n"
    "    gl_Position = vec4(dot(at, values[1]), dot(at, values[2]), dot(at, values[3]), 1.0);\n"
    "    shade = color * (1.0 + at.y / (abs(at.y) + 12.0) * (at.y < 0.0 ? 0.62 : 0.4));\n"
    "    away = at.xz;\n"
    "}\n";

static const char model_fragment[] =
    "uniform vec3 values[5];\n"
    "in vec3 shade;\n"
    "in vec2 away;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float fade = clamp((length(away) - values[4].x) * values[4].y, 0.0, 1.0);\n"
    "    color = vec4(mix(shade, BACKDROP, fade), 1.0);\n"
    "}\n";

static const char window_vertex[] =
    "uniform vec3 values[5];\n" // two rows to the screen, two to the picture; radius and ping
    "out vec2 spot, texel;\n"
    "void main() {\n"
    "    vec3 at = vec3(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 1.0);\n"
    "    gl_Position = vec4(dot(at, values[0]), dot(at, values[1]), 0.0, 1.0);\n"
    "    texel = vec2(dot(at, values[2]), dot(at, values[3]));\n"
    "    spot = at.xy * values[4].x;\n"
    "}\n";

static const char round_fragment[] =
    "uniform sampler2D picture;\n"
    "uniform vec3 values[5];\n"
    "in vec2 spot, texel;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float within = values[4].x - length(spot);\n"
    "    vec3 rim = mix(BACKDROP, vec3(0.66, 0.74, 0.84), clamp(1.5 - abs(within - 2.8), 0.0, "
    "1.0));\n"
    "    float behind = values[4].y - length(spot) / values[4].x;\n"
    "    float echo = values[4].z * clamp(behind * 60.0, 0.0, 1.0) / (1.0 + max(behind, 0.0) * "
    "14.0);\n"
    "    vec3 seen = textureLod(picture, texel, 0.0).rgb;\n"
    "    seen += (seen * 0.7 + vec3(0.06, 0.24, 0.2)) * echo;\n"
    "    color = vec4(mix(rim, seen, clamp(within - 4.5, 0.0, 1.0)),\n"
    "                 clamp(within, 0.0, 1.0));\n"
    "}\n";

static const char flat_fragment[] =
    "uniform sampler2D picture;\n"
    "in vec2 spot, texel;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    bool outside = texel != clamp(texel, 0.0, 1.0);\n"
    "    color = vec4(outside ? BACKDROP : texture(picture, texel).rgb, 1.0);\n"
    "}\n";

// Where the view's right, its top and its depth lie in the world.
static CameraAxes axes_of(const InsetView *view) {
    return camera_axes(&(Camera){.yaw = view->yaw, .pitch = view->tilt - 90});
}

InsetPoint inset_project(const InsetView *view, Vec3 point) {
    CameraAxes axes = axes_of(view);
    Vec3 way = vec3_scale(vec3_sub(point, view->focus), 1 / view->reach);
    return (InsetPoint){vec3_dot(way, axes.right), vec3_dot(way, axes.up)};
}

InsetPass *inset_pass_create(void) {
    static const Attribute attributes[] = {
        {3, GL_SHORT, false, offsetof(InsetVertex, position)},
        {3, GL_UNSIGNED_BYTE, true, offsetof(InsetVertex, color)},
        {0},
    };
    InsetPass *pass = NEW(InsetPass);
    pass->software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    glGenFramebuffers(1, &pass->frame);
    glGenRenderbuffers(1, &pass->depth);
    glGenTextures(1, &pass->kept);
    glGenTextures(1, &pass->flat);
    glGenBuffers(1, &pass->indices);
    glGenVertexArrays(1, &pass->no_vertices);
    pass->stream = stream_make(sizeof(InsetVertex), 0, attributes, pass->indices);
    return pass;
}

void inset_pass_destroy(InsetPass *pass) {
    if (!pass)
        return;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        glDeleteProgram(pass->programs[stage]);
    stream_free(pass->stream);
    glDeleteVertexArrays(1, &pass->no_vertices);
    glDeleteBuffers(1, &pass->indices);
    glDeleteTextures(2, (GLuint[]){pass->kept, pass->flat});
    glDeleteRenderbuffers(1, &pass->depth);
    glDeleteFramebuffers(1, &pass->frame);
    free(pass);
}

enum { VALUE_COUNT = 5 };

static void use_stage(InsetPass *pass, Stage stage, const Vec3 values[VALUE_COUNT]) {
    static const char *const fragments[] = {model_fragment, round_fragment, flat_fragment};
    GLuint *program = &pass->programs[stage];
    if (!*program) {
        Error error;
        char *defines =
            string_format("#define STEPS %d.0\n#define BACKDROP (vec3(%d, %d, %d) / 255.0)\n",
                          INSET_STEPS, INSET_BACKDROP.r, INSET_BACKDROP.g, INSET_BACKDROP.b);
        if (!program_link(program, defines, stage == STAGE_MODEL ? model_vertex : window_vertex,
                          fragments[stage], &error))
            log_line("%s", error.message);
        free(defines);
        glUseProgram(*program);
        glUniform1i(glGetUniformLocation(*program, "picture"), INSET_UNIT);
    }
    float floats[VALUE_COUNT][AXIS_COUNT];
    for (int i = 0; i < VALUE_COUNT; i++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            floats[i][axis] = (float)values[i].on[axis];
    glUseProgram(*program);
    glUniform3fv(glGetUniformLocation(*program, "values"), VALUE_COUNT, floats[0]);
}

static void fill_texture(Image image, GLint shrinking, GLint enlarging) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarging);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void resize_kept(InsetPass *pass, int width, int height) {
    // Blending its pixels is a large part of what it costs a software renderer.
    GLint filter = pass->software ? GL_NEAREST : GL_LINEAR;
    fill_texture((Image){pass->width = width, pass->height = height, NULL}, filter, filter);
    glBindRenderbuffer(GL_RENDERBUFFER, pass->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, width, height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              pass->depth);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pass->kept, 0);
}

static void draw_quads(InsetPass *pass, const InsetVertices *vertices) {
    static const uint32_t pattern[] = {0, 1, 2, 2, 1, 3};
    size_t count = vertices->count / 4;
    stream_fill(pass->stream, vertices->items, vertices->count * sizeof(InsetVertex),
                GL_STREAM_DRAW);
    if (count > pass->indexed_quads) {
        size_t total = (pass->indexed_quads = 2 * count) * COUNT_OF(pattern);
        uint32_t *indices = NEW_ARRAY(uint32_t, total);
        for (size_t i = 0; i < total; i++)
            indices[i] = (uint32_t)(i / COUNT_OF(pattern) * 4) + pattern[i % COUNT_OF(pattern)];
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof *indices), indices,
                     GL_STATIC_DRAW);
        free(indices);
    }
    glDrawElements(GL_TRIANGLES, (GLsizei)(count * COUNT_OF(pattern)), GL_UNSIGNED_INT, NULL);
    pass->debt += (double)count;
}

// Returns how many draw calls it took.
static uint32_t draw_model(InsetPass *pass, const Inset *inset) {
    const InsetModel *model = inset->model;
    CameraAxes axes = axes_of(&inset->view);
    double pixels_per_block = inset->width / inset->view.reach, fade = model->radius / 6.0;
    use_stage(pass, STAGE_MODEL,
              (Vec3[]){vec3_sub(inset->view.focus, vec3_of(model->middle)),
                       vec3_scale(axes.right, pixels_per_block / pass->width),
                       vec3_scale(axes.up, pixels_per_block / pass->height),
                       vec3_scale(axes.forward, 1.0 / 256),
                       vec3(model->radius - 1.5 * fade, 1 / fade, 0)});
    glViewport(0, 0, pass->width, pass->height);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClearColor((float)INSET_BACKDROP.r / 255, (float)INSET_BACKDROP.g / 255,
                 (float)INSET_BACKDROP.b / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    uint32_t calls = 0;
    pass->debt = pass->width * pass->height * QUADS_PER_PIXEL;
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (model->faces[face].count &&
            axes.forward.on[face_axis(face)] * face_sign(face) < -1e-3) {
            draw_quads(pass, &model->faces[face]);
            calls++;
        }
    }
    glDisable(GL_DEPTH_TEST);
    pass->view = inset->view;
    pass->model_stamp = model->stamp;
    return calls;
}

static bool is_stale(const InsetPass *pass, const Inset *inset) {
    const InsetView *view = &inset->view;
    InsetPoint slid = inset_project(&pass->view, view->focus);
    if (view->reach != pass->view.reach || view->tilt != pass->view.tilt ||
        MAX(fabs(slid.right), fabs(slid.up)) > MARGIN)
        return true;
    return (!pass->software || pass->debt <= 0) &&
           (inset->model->stamp != pass->model_stamp ||
            fabs(remainder(view->yaw - pass->view.yaw, 360)) > STALE_DEGREES);
}

static uint32_t refresh_kept(InsetPass *pass, const Inset *inset) {
    // A quarter turn brings what the tilt had foreshortened round to the sides.
    double wideness = 1 / cos(inset->view.tilt * RADIANS_PER_DEGREE) - 1;
    // With the same margin on both sides, its pixels line up with the window's.
    int width = (int)inset->width + 2 * (int)(inset->width / 2 * (wideness + MARGIN)),
        height = (int)inset->width + 2 * (int)(inset->width / 2 * MARGIN);
    bool resized = width != pass->width || height != pass->height;
    pass->debt -= inset->width * inset->width * QUADS_ALLOWED;
    glBindTexture(GL_TEXTURE_2D, pass->kept);
    if (!resized && !is_stale(pass, inset))
        return 0;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, pass->frame);
    if (resized)
        resize_kept(pass, width, height);
    uint32_t calls = draw_model(pass, inset);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    return calls;
}

// The two rows that take a point of the window to the kept picture, by way of the level ground.
static void aim_at_kept(const InsetPass *pass, const Inset *inset, Vec3 rows[2]) {
    const InsetView *view = &inset->view;
    Vec3 right = vec3_scale(yaw_direction(view->yaw + 90), view->reach),
         ahead = vec3_scale(yaw_direction(view->yaw),
                            view->reach / cos(view->tilt * RADIANS_PER_DEGREE));
    InsetPoint middle = inset_project(&pass->view, view->focus),
               side = inset_project(&pass->view, vec3_add(view->focus, right)),
               top = inset_project(&pass->view, vec3_add(view->focus, ahead));
    rows[0] = vec3_scale(vec3(side.right - middle.right, top.right - middle.right, middle.right),
                         inset->width / 2.0 / pass->width);
    rows[1] = vec3_scale(vec3(side.up - middle.up, top.up - middle.up, middle.up),
                         inset->width / 2.0 / pass->height);
    rows[0].z += 0.5;
    rows[1].z += 0.5;
}

// For glGenerateMipmap, a software renderer stops for a tenth of a second to compile shaders.
static void add_levels(Image image) {
    Pixel *half = NEW_ARRAY(Pixel, (size_t)image.width * (size_t)image.height / 4 + 1);
    GLint level = 0;
    while (image.width > 1 && image.height > 1) {
        size_t stride = (size_t)image.width, width = stride / 2, height = (size_t)image.height / 2;
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                half[y * width + x] = pixels_average(&image.pixels[2 * (y * stride + x)], stride);
        image = (Image){(int)width, (int)height, half};
        glTexImage2D(GL_TEXTURE_2D, ++level, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, half);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level);
    free(half);
}

static void aim_at_flat(InsetPass *pass, const Inset *inset, Vec3 rows[2]) {
    const InsetPicture *picture = inset->picture;
    const double *crop = inset->crop;
    glBindTexture(GL_TEXTURE_2D, pass->flat);
    if (picture->stamp != pass->flat_stamp) {
        fill_texture(picture->image, GL_LINEAR_MIPMAP_NEAREST,
                     picture->smooth ? GL_LINEAR : GL_NEAREST);
        add_levels(picture->image);
    }
    pass->flat_stamp = picture->stamp;
    Vec3 up = yaw_direction(inset->swept ? inset->view.yaw : 0);
    rows[0] = vec3_scale(vec3(-up.z * crop[2] / 2, up.x * crop[2] / 2, crop[0] + crop[2] / 2),
                         1.0 / picture->image.width);
    rows[1] = vec3_scale(vec3(up.x * crop[3] / 2, up.z * crop[3] / 2, crop[1] + crop[3] / 2),
                         1.0 / picture->image.height);
}

uint32_t inset_draw(InsetPass *pass, const Overlay *overlay, int width, int height) {
    const Inset *inset = overlay->inset;
    if (!inset)
        return 0;
    GLint unit = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    glActiveTexture(GL_TEXTURE0 + INSET_UNIT);
    Vec3 values[VALUE_COUNT] = {
        vec3(inset->width / (double)width, 0, (2.0 * inset->x + inset->width) / width - 1),
        vec3(0, inset->height / (double)height, 1 - (2.0 * inset->y + inset->height) / height),
        [4] = vec3(inset->width / 2, inset->ping, inset->swept)};
    uint32_t calls = inset->model ? refresh_kept(pass, inset) : 0;
    if (inset->model)
        aim_at_kept(pass, inset, &values[2]);
    else
        aim_at_flat(pass, inset, &values[2]);
    use_stage(pass, inset->model || inset->swept ? STAGE_ROUND : STAGE_FLAT, values);
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(pass->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glActiveTexture((GLenum)unit);
    return calls + 1;
}
