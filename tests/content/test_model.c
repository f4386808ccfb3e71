#include "base/os.h"
#include "content/bundle.h"
#include "content/model_checks.h"
#include "rules/rules.h"

// One triangle, which rises by a block in one second.
static Model triangle(void) {
    Model model = {.joints = 1};
    VEC_PUSH(&model.levels, 0);
    VEC_PUSH(&model.parts, (ModelPart){.triangles = 1});
    for (uint32_t i = 0; i < 3; i++) {
        VEC_PUSH(&model.vertices, (ModelVertex){{i == 1, i == 2, 0}, .weights = {255}});
        VEC_PUSH(&model.indices, i);
    }
    names_add(&model.animation_names, slice_of("Rise"));
    VEC_PUSH(&model.animations, (Animation){.seconds = 1, .frames = 2});
    VEC_PUSH(&model.poses, affine_identity());
    VEC_PUSH(&model.poses, affine_move(vec3(0, 1, 0)));
    return model;
}

static Buffer bytes_of(Model model) {
    Buffer bytes = {0};
    model_write(&model, &bytes);
    model_free(&model);
    return bytes;
}

static void assert_refused(Buffer bytes, const char *cause) {
    Error error;
    assert_false(model_read(buffer_slice(&bytes), &(Model){0}, &error));
    assert_contains(error.message, cause);
    VEC_FREE(&bytes);
}

static Content *load_with(Model model, const char *entity, Error *error) {
    test_file("extra/pack.json", "{\"name\": \"extra\"}");
    test_file("extra/entities/flag.json", entity);
    Buffer bytes = bytes_of(model);
    assert_ok(os_write_file(test_file("extra/models/flag.pmodel", ""), buffer_slice(&bytes),
                            FILE_SHARED, error),
              error);
    VEC_FREE(&bytes);
    return test_content_with(test_path("extra"), error);
}

TEST(a_model_is_read_with_its_bounds_and_is_posed_between_its_frames) {
    Buffer bytes = bytes_of(triangle());
    Model model;
    Error error;
    assert_ok(model_read(buffer_slice(&bytes), &model, &error), &error);
    assert_true(box_equal(model.bounds, (Box){vec3(0, 0, 0), vec3(1, 1, 0)}));
    assert_null(model_animation(&model, "fall"));
    Affine pose = model_pose(&model, model_animation(&model, "rise"), 0.25, 0);
    assert_near(affine_point(pose, vec3(0, 1, 0)).y, 1.25, 1e-6);
    model_free(&model);
    VEC_FREE(&bytes);
}

TEST(each_mistake_in_a_model_is_named) {
    Model model = triangle();
    model.indices.items[2] = 3;
    assert_refused(bytes_of(model), "triangle 0 uses a vertex past the last of 3");
    (model = triangle()).vertices.items[1].position[0] = NAN;
    assert_refused(bytes_of(model), "vertex 1 is not within");
    (model = triangle()).vertices.items[2].joints[3] = 1;
    assert_refused(bytes_of(model), "vertex 2 follows joint 1 of 1");
    (model = triangle()).parts.items[0].triangles = UINT32_MAX;
    assert_refused(bytes_of(model), "limit of 1048576 triangles");
    (model = triangle()).animations.items[0].frames = 3;
    assert_refused(bytes_of(model), "poses do not match");
    (model = triangle()).animations.items[0].seconds = 0;
    assert_refused(bytes_of(model), "\"Rise\" needs two frames");
    (model = triangle()).levels.items[0] = 5;
    assert_refused(bytes_of(model), "must start at 0");
    Buffer bytes = bytes_of(triangle());
    bytes.items[strlen("PMODEL")]++;
    assert_refused(bytes, "newer Perigee");
    (bytes = bytes_of(triangle())).items[0] = 'g';
    assert_refused(bytes, "not a Perigee model");
    bytes = bytes_of(triangle());
    bytes.count--;
    assert_refused(bytes, "cut short");
}

TEST(every_cut_is_refused_and_any_changed_byte_is_safe) {
    Buffer bytes = bytes_of(triangle());
    for (size_t at = 0; at < bytes.count; at++) {
        assert_false(assert_read_safely((Slice){bytes.items, at}));
        for (int bit = 0; bit < 8; bit++) {
            bytes.items[at] = (char)(bytes.items[at] ^ 1 << bit);
            assert_read_safely(buffer_slice(&bytes));
            bytes.items[at] = (char)(bytes.items[at] ^ 1 << bit);
        }
    }
    VEC_FREE(&bytes);
}

TEST(a_name_that_a_pack_lacks_is_a_mistake) {
    Error error;
    Model model = triangle();
    model.climate = string_copy("leafs");
    assert_null(load_with(model, "{}", &error));
    assert_contains(error.message, "flag.pmodel: unknown tint \"leafs\"; did you mean \"leaves\"");
    (model = triangle()).parts.items[0].texture = string_copy("textures/cloth");
    assert_null(load_with(model, "{}", &error));
    assert_contains(error.message, "unknown texture \"textures/cloth\"");
    assert_null(load_with(
        triangle(),
        "{\"components\": {\"model\": {\"model\": \"models/flag\", \"animation\": \"raise\"}}}",
        &error));
    assert_contains(error.message, "flag.json: components: model: unknown animation \"raise\"");
}

TEST(a_reload_brings_a_client_the_new_model) {
    Error error;
    Content *now = load_with(triangle(), "{}", &error);
    assert_ok(now, &error);
    Buffer bundle = {0};
    bundle_write(test_content(), now, BUNDLE_NO_SCRIPTS, &bundle);
    Schema schema = rulebook_schema(game_rules);
    Content *received = bundle_read(&schema, test_content(), buffer_slice(&bundle), &error);
    assert_ok(received, &error);
    NameId id = 0;
    assert_ok(content_require(received, KIND_MODEL, slice_of("models/flag"), &id, &error), &error);
    assert_non_null(model_animation(&received->models[id], "rise"));
    VEC_FREE(&bundle);
    content_destroy(received);
    content_destroy(now);
}

TEST(a_turn_is_anticlockwise_and_an_inverse_undoes_anything) {
    assert_near(
        vec3_distance(affine_point(affine_turn(vec3(0, 0, 90)), vec3(1, 0, 0)), vec3(0, 1, 0)), 0,
        1e-6);
    Affine odd = affine_multiply(
        affine_move(vec3(3, -2, 5)),
        affine_multiply(affine_turn(vec3(20, 50, -70)), affine_scale(vec3(2, -1, 0.5))));
    Vec3 a = vec3(1, 2, 3), b = vec3(0, 1, 7), c = vec3(-2, 0, 1);
    assert_near(vec3_distance(affine_point(affine_inverse(odd), affine_point(odd, a)), a), 0, 1e-5);
    // A mirror image runs the other way round.
    Vec3 normal = triangle_normal(affine_point(odd, a), affine_point(odd, c), affine_point(odd, b));
    assert_near(vec3_distance(affine_normal(odd, triangle_normal(a, b, c)), normal), 0, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_read_with_its_bounds_and_is_posed_between_its_frames),
        cmocka_unit_test(each_mistake_in_a_model_is_named),
        cmocka_unit_test(every_cut_is_refused_and_any_changed_byte_is_safe),
        cmocka_unit_test(a_name_that_a_pack_lacks_is_a_mistake),
        cmocka_unit_test(a_reload_brings_a_client_the_new_model),
        cmocka_unit_test(a_turn_is_anticlockwise_and_an_inverse_undoes_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
