#include "base/os.h"
#include "import/import.h"
#include "support/support.h"

#include <stdio.h>

// The buffer of the small files below.
static const struct {
    float corners[3][3], times[2], rises[2][3], splines[2][3][3], weights[3][4];
    uint8_t joints[3][4];
} data = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
          {0, 1},
          {{0, 0, 0}, {0, 2, 0}},
          {{{9, 9, 9}, {0, 0, 0}, {9, 9, 9}}, {{9, 9, 9}, {0, 2, 0}, {9, 9, 9}}},
          {{1}, {0.5F, 0.5F}, {1}},
          {{0}, {0, 1}, {1}}};

#define ACCESSOR(offset, type, count, shape)                                                    \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #type ", 'count': " #count \
    ", 'type': '" shape "'}"
#define HEAD                                                                                                        \
    "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'the%20data.bin', 'byteLength': 200}], "                     \
    "'bufferViews': [{'buffer': 0, 'byteLength': 200}], 'accessors': [" ACCESSOR(0, 5126, 3, "VEC3") ", " ACCESSOR( \
        36, 5126, 2,                                                                                                \
        "SCALAR") ", " ACCESSOR(44, 5126, 2,                                                                        \
                                "VEC3") ", " ACCESSOR(68, 5126, 6,                                                  \
                                                      "VEC3") ", " ACCESSOR(140, 5126, 3,                           \
                                                                            "VEC4") ", " ACCESSOR(188,              \
                                                                                                  5121,             \
                                                                                                  3,                \
                                                                                                  "VEC4") "], "
#define TRIANGLE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
#define ONE_NODE "'nodes': [{'mesh': 0}], 'scenes': [{'nodes': [0]}]}"
#define RISE(name, node, output, way)                                                              \
    "{'name': '" name "', 'samplers': [{'input': 1, 'output': " #output ", 'interpolation': '" way \
    "'}], "                                                                                        \
    "'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': 'translation'}}]}"

typedef struct {
    Json *report;
    Content *content;
} Imported;

static const char *write_bytes(const char *name, Slice bytes) {
    const char *path = test_file(name, "");
    FILE *file = fopen(path, "wb");
    assert_present(file);
    assert_int_equal(fwrite(bytes.bytes, 1, bytes.size, file), bytes.size);
    fclose(file);
    return path;
}

// The text has ' for ".
static const char *write_gltf(const char *text) {
    char *json = string_copy(text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_bytes("in/the data.bin", (Slice){(const char *)&data, sizeof data});
    const char *path = test_file("in/Thing.gltf", json);
    free(json);
    return path;
}

static const char *fresh_pack(void) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "pack%d", ++count);
    return test_path(name);
}

static bool try_import(const char *path, const char *pack, Json *report, Error *error) {
    return import_art(&(Strings){(char *[]){(char *)path}, 1, 1}, pack, report, error);
}

static Imported import(const char *path) {
    Error error;
    const char *pack = fresh_pack();
    Imported imported = {.report = json_object_new_object()};
    assert_ok(try_import(path, pack, imported.report, &error), &error);
    assert_ok(imported.content = test_content_with(pack, &error), &error);
    return imported;
}

static void imported_free(Imported imported) {
    json_object_put(imported.report);
    content_destroy(imported.content);
}

static const Model *model_named(Imported imported, const char *name) {
    Error error;
    NameId id = 0;
    assert_ok(content_require(imported.content, KIND_MODEL, slice_of(name), &id, &error), &error);
    return &imported.content->models[id];
}

static void assert_refused(const char *path, const char *cause) {
    Error error;
    const char *pack = fresh_pack();
    assert_false(try_import(path, pack, NULL, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    assert_int_equal(os_path_kind(pack), PATH_MISSING);
}

static Vec3 corner(const Model *model, size_t index, const char *animation, double share) {
    const ModelVertex *vertex = &model->vertices.items[model->indices.items[index]];
    Vec3 rest = vec3(vertex->position[0], vertex->position[1], vertex->position[2]), posed = rest;
    for (int i = 0; i < VERTEX_JOINTS; i++) {
        Affine pose =
            model_pose(model, model_animation(model, animation), share, vertex->joints[i]);
        posed = vec3_add(posed, vec3_scale(vec3_sub(affine_point(pose, rest), rest),
                                           vertex->weights[i] / 255.0));
    }
    return posed;
}

TEST(nodes_of_one_name_move_apart_in_each_kind_of_interpolation) {
    Imported imported = import(write_gltf(
        HEAD TRIANGLE
        "'nodes': [{'name': 'cube', 'mesh': 0}, {'name': 'cube', 'mesh': 0}], "
        "'scenes': [{'nodes': [0, 1]}], 'animations': [" RISE("up", 1, 2, "LINEAR") ", " RISE(
            "up", 0, 2, "STEP") ", " RISE("", 0, 3, "CUBICSPLINE") "]}"));
    assert_string_equal(json_text(json_get(imported.report, "animations")),
                        "[\"up\",\"up_2\",\"animation_1\"]");
    const Model *model = model_named(imported, "models/thing");
    assert_near(corner(model, 0, "up", 0.5).y, 0, 1e-5);
    assert_near(corner(model, 3, "up", 0.5).y, 1, 1e-5);
    assert_near(corner(model, 0, "up_2", 0.9).y, 0, 1e-5);
    assert_near(corner(model, 0, "up_2", 1).y, 2, 1e-5);
    assert_near(vec3_distance(corner(model, 0, "animation_1", 1), vec3(0, 2, 0)), 0, 1e-5);
    imported_free(imported);
}

TEST(a_skin_blends_its_joints_and_ignores_its_own_node) {
    Imported imported = import(write_gltf(
        HEAD "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'WEIGHTS_0': 4, "
             "'JOINTS_0': 5}}]}], "
             "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [0, 50, 0]}, {}, {'children': [1]}], "
             "'skins': [{'joints': [2, 1]}], 'scenes': [{'nodes': [0, 2]}], "
             "'animations': [" RISE("up", 1, 2, "LINEAR") "]}"));
    const Model *model = model_named(imported, "models/thing");
    assert_near(corner(model, 0, "up", 1).y, 0, 0.01);
    assert_near(corner(model, 1, "up", 1).y, 1, 0.01);
    assert_near(corner(model, 2, "up", 1).y, 3, 0.01);
    imported_free(imported);
}

TEST(a_kit_is_split_at_its_roots_and_a_mirrored_piece_still_faces_north) {
    Imported imported = import(write_gltf(
        HEAD TRIANGLE
        "'nodes': [{'name': '../Wall A', 'mesh': 0, 'translation': [9, 0, 0]}, "
        "{'name': 'wall a', 'children': [2]}, {'mesh': 0, 'scale': [-1, 1, 1]}, {'name': 'Lamp'}], "
        "'scenes': [{'nodes': [0, 1, 3]}]}"));
    assert_string_equal(json_text(json_get(imported.report, "models")),
                        "[\"thing\",\"thing/wall_a\",\"thing/wall_a_2\"]");
    assert_near(model_named(imported, "models/thing")->bounds.min.x, -10, 0);
    assert_near(model_named(imported, "models/thing/wall_a")->bounds.min.x, -1, 0);
    const Model *mirrored = model_named(imported, "models/thing/wall_a_2");
    assert_near(triangle_normal(corner(mirrored, 0, "", 0), corner(mirrored, 1, "", 0),
                                corner(mirrored, 2, "", 0))
                    .z,
                -1, 1e-6);
    assert_int_equal(mirrored->vertices.items[0].normal[2], -INT8_MAX);
    imported_free(imported);
}

TEST(a_texture_is_read_or_else_named_and_replaced_and_a_colour_is_made_ready_to_show) {
    const char *path = write_gltf(
        HEAD "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], "
             "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0, 1], "
             "'baseColorTexture': {'index': 0}}}], "
             "'textures': [{'source': 0}], 'images': [{'uri': 'red%20oak.png'}], " ONE_NODE);
    Imported imported = import(path);
    assert_contains(json_text(json_get(imported.report, "missing_textures")),
                    "red oak.png: missing");
    const Model *model = model_named(imported, "models/thing");
    assert_string_equal(model->parts.items[0].texture, "textures/thing/red_oak");
    assert_memory_equal(model->vertices.items[0].color, ((uint8_t[]){255, 188, 0}), 3);
    imported_free(imported);

    Error error;
    Pixel pixels[15] = {{200, 10, 10, 255}};
    assert_ok(image_write(&(Image){5, 3, pixels}, test_path("in/red oak.png"), &error), &error);
    imported = import(path);
    assert_string_equal(json_text(json_get(imported.report, "missing_textures")), "{}");
    Image image;
    NameId texture = content_find(imported.content, KIND_TEXTURE, "textures/thing/red_oak");
    const PackFile *file = content_file(imported.content, KIND_TEXTURE, texture);
    assert_ok(image_decode(buffer_slice(&file->bytes), &image, &error), &error);
    assert_true(image.width == 5 && memcmp(image.pixels, pixels, sizeof pixels) == 0);
    free(image.pixels);
    imported_free(imported);
}

TEST(a_broken_file_is_refused_with_its_cause_and_nothing_is_written) {
    static const char *const cases[][2] = {
        {"", "is not readable glTF"},
        {HEAD TRIANGLE, "is not readable glTF"},
        {"{'asset': {'version': '1.0'}}", "is not glTF 2.0, but 1.0"},
        {HEAD TRIANGLE "'extensionsRequired': ['KHR_draco_mesh_compression'], " ONE_NODE,
         "needs KHR_draco_mesh_compression"},
        {HEAD TRIANGLE "'nodes': []}", "has no scene"},
        {HEAD "'nodes': [{}], 'scenes': [{'nodes': [0]}]}", "has no triangles"},
        {HEAD "'meshes': [{'primitives': [{'attributes': {'POSITION': 77}}]}], " ONE_NODE,
         "is damaged"},
        {HEAD TRIANGLE "'nodes': [{'children': [0]}], 'scenes': [{'nodes': [0]}]}", "is damaged"},
        {HEAD TRIANGLE "'nodes': [{'children': [1, 1]}, {}], 'scenes': [{'nodes': [0]}]}",
         "node 1 has more than one parent"},
        {"{'asset': {'version': '2.0'}, 'accessors': [{'count': 4000000000}]}", "past the limit"},
        {"{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'gone.bin'}], " ONE_NODE,
         "gone.bin is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(write_gltf(cases[i][0]), cases[i][1]);
    const char *path = write_gltf(HEAD TRIANGLE ONE_NODE);
    test_file("in/the data.bin", "short");
    assert_refused(path, "the data.bin is cut short: it has 5 of its 200 bytes");
    assert_refused(write_bytes("in/cut.glb", (Slice){"glTF\2\0\0\0\0\1\0\0", 12}),
                   "is cut short: it has 12 of its 256 bytes");
}

static void assert_pieces(Imported imported, const Json *pieces) {
    assert_int_equal(json_object_get_int(json_get(imported.report, "pieces")),
                     json_object_array_length(pieces));
    for (size_t i = 0; i < json_object_array_length(pieces); i++) {
        const Json *models = json_get(imported.report, "models"),
                   *piece = json_object_array_get_idx(pieces, i);
        char *name = string_format("models/%s/%s",
                                   json_object_get_string(json_object_array_get_idx(models, 0)),
                                   json_object_get_string(json_object_array_get_idx(piece, 0)));
        assert_int_equal(model_named(imported, name)->indices.count,
                         3 * json_object_get_int(json_object_array_get_idx(piece, 1)));
        free(name);
    }
}

TEST(every_file_of_the_corpus_has_its_counts_and_half_of_it_is_refused) {
    if (!test_corpus("art/expected.json"))
        skip();
    Json *expected = json_object_from_file(test_corpus("art/expected.json"));
    int files = 0;
    json_object_object_foreach (json_get(expected, "files"), name, facts) {
        if (strncmp(name, "gltf/", 5) != 0)
            continue;
        char *inside = string_format("art/%s", name);
        Imported imported = import(test_corpus(inside));
        assert_true(json_object_equal(json_get(imported.report, "triangles"),
                                      json_get(facts, "triangles")));
        assert_true(json_object_equal(json_get(imported.report, "animations"),
                                      json_get(facts, "animation_names")));
        if (json_get(facts, "kit_pieces"))
            assert_pieces(imported, json_get(facts, "kit_pieces"));
        imported_free(imported);
        Buffer bytes = {0};
        Error error;
        assert_ok(os_read_file(test_corpus(inside), &bytes, &error), &error);
        assert_refused(write_bytes("in/half.glb", (Slice){bytes.items, bytes.count / 2}),
                       text_ends_with(name, ".glb") ? "is cut short" : "is not readable glTF");
        VEC_FREE(&bytes);
        free(inside);
        files++;
    }
    assert_int_equal(files, 7);
    json_object_put(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_of_one_name_move_apart_in_each_kind_of_interpolation),
        cmocka_unit_test(a_skin_blends_its_joints_and_ignores_its_own_node),
        cmocka_unit_test(a_kit_is_split_at_its_roots_and_a_mirrored_piece_still_faces_north),
        cmocka_unit_test(
            a_texture_is_read_or_else_named_and_replaced_and_a_colour_is_made_ready_to_show),
        cmocka_unit_test(a_broken_file_is_refused_with_its_cause_and_nothing_is_written),
        cmocka_unit_test(every_file_of_the_corpus_has_its_counts_and_half_of_it_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
